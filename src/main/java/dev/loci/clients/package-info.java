/**
 * Knows the coding clients: where their files are and how to read them.
 *
 * <p>A {@link dev.loci.clients.Client} recognises its files and supplies a {@link dev.loci.clients.RecordReader}. A
 * {@link dev.loci.clients.Reading} feeds that reader one record at a time and can be put down and taken up again, so
 * that a growing file costs only its new bytes. Readers see one file; copies between files are settled in the index.
 */
@NullMarked
package dev.loci.clients;

import org.jspecify.annotations.NullMarked;
