package dev.loci.model;

import java.util.function.BooleanSupplier;

/**
 * Ends a search whose caller has left. A front end says how to tell, and long loops that change nothing ask. Interrupting
 * the thread would not do, since that closes the index's files.
 */
public final class Cancellation {
    private static final ScopedValue<BooleanSupplier> CALLER_LEFT = ScopedValue.newInstance();

    private Cancellation() {}

    public static <T, X extends Throwable> T when(BooleanSupplier callerLeft, ScopedValue.CallableOp<T, X> work)
            throws X {
        return ScopedValue.where(CALLER_LEFT, callerLeft).call(work);
    }

    /** The same work for another thread, to be cancelled with this one's. */
    public static Runnable shared(Runnable work) {
        BooleanSupplier callerLeft = CALLER_LEFT.orElse(() -> false);
        return () -> ScopedValue.where(CALLER_LEFT, callerLeft).run(work);
    }

    /** Throws if nobody waits for the result any more. */
    public static void check() {
        if (CALLER_LEFT.isBound() && CALLER_LEFT.get().getAsBoolean()) {
            throw LociException.failure("The search was given up, since its caller has left.");
        }
    }
}
