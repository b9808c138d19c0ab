/**
 * The app: pages rendered on the server, for the owner's browser alone.
 *
 * <p>{@link dev.loci.web.App} is the way in. Every request passes the {@code AccessCheck}, becomes a {@code Visit}, and goes to
 * a screen, which calls use cases and gives a model to its template in {@code src/main/jte}. Templates escape all that
 * they are given, except what {@code dev.loci.markup} has made.
 */
@NullMarked
package dev.loci.web;

import org.jspecify.annotations.NullMarked;
