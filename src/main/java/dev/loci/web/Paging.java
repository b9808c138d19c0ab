package dev.loci.web;

import java.util.List;

/** Which page of a list is shown; they count from 1. */
public record Paging(int page, int pages) {
    /** Beyond the end is the last page. */
    static Paging of(int wanted, int total, int size) {
        int pages = Math.max(1, Math.ceilDiv(total, size));
        return new Paging(Math.min(wanted, pages), pages);
    }

    <T> List<T> slice(List<T> all, int size) {
        return all.subList((page - 1) * size, Math.min(all.size(), page * size));
    }
}
