/** Has a model of the person's choice judge the ledger's suggestions. What it says is only a claim, until its quote is found. */
package dev.loci.distil;
