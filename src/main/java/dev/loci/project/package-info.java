/**
 * Says which project a folder, session or memory belongs to, what a project may see, and what it owns. Nothing else does.
 *
 * <p>{@link dev.loci.project.Checkout} reads a folder, and is quick enough for a hook. {@link dev.loci.project.ProjectRegister} gives
 * each folder its project's name once and for all, and {@link dev.loci.project.Projects} answers from that.
 */
@NullMarked
package dev.loci.project;

import org.jspecify.annotations.NullMarked;
