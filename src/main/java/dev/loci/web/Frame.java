package dev.loci.web;

import java.util.List;

/**
 * What surrounds every page.
 *
 * @param body rendered already
 * @param state of the store when the page was made; the page asks now and then whether that still holds
 * @param assets the address under which styles and scripts are
 */
public record Frame(
        Section section,
        String title,
        String body,
        List<Notice> notices,
        boolean demo,
        boolean working,
        String state,
        String assets) {}
