package dev.loci.redact;

/** Where a secret stands in a text. */
record Secret(int start, int end) {}
