package dev.loci.clients;

/** A client's answer to whether it will run our hooks. */
public sealed interface Trust {
    record Trusted() implements Trust {}

    record Untrusted(String reason, String remedy) implements Trust {}

    /** The client could not be asked. */
    record Unknown(String reason) implements Trust {}
}
