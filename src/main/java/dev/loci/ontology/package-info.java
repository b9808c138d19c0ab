/** Ontologies: optional YAML files that name a team's namespaces, entity types and relationships, and what is worth keeping. */
@NullMarked
package dev.loci.ontology;

import org.jspecify.annotations.NullMarked;
