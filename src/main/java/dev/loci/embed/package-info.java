/**
 * Turns text into vectors with a local model, and keeps them.
 *
 * <p>An {@link dev.loci.embed.Encoder} reads a text once and gives one vector for the whole and one for each word
 * that the caller points at. A passage keeps only their signs, as a {@link dev.loci.embed.Sketch} in the {@link
 * dev.loci.embed.VectorStore}. A question keeps more of each vector, as a {@link dev.loci.embed.Probe}, and compares
 * itself with sketches by counting bits. Nothing here opens a connection.
 */
@NullMarked
package dev.loci.embed;

import org.jspecify.annotations.NullMarked;
