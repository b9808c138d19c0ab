package dev.loci.web;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/** Whether the browser has stopped waiting for a page. Jetty would find that out only when it sends the answer. */
final class Departure implements BooleanSupplier {
    private static final long BETWEEN_LOOKS = Duration.ofMillis(200).toNanos();

    private final Context context;
    private long lastLook = System.nanoTime();
    private boolean left;

    Departure(Context context) {
        this.context = context;
    }

    @Override
    public synchronized boolean getAsBoolean() {
        if (!left && context.method().equals(HandlerType.GET) && System.nanoTime() - lastLook > BETWEEN_LOOKS) {
            lastLook = System.nanoTime();
            EndPoint line = ServletContextRequest.getServletContextRequest(context.req())
                    .getConnectionMetaData()
                    .getConnection()
                    .getEndPoint();
            try {
                // A browser sends nothing between a GET and its answer.
                left = line.fill(BufferUtil.allocate(1)) != 0;
            } catch (IOException reset) {
                left = true;
            }
            if (left) {
                line.close();
            }
        }
        return left;
    }
}
