# Switched on by: loci ontology add software-engineering
ontology:
  id: software-engineering
  version: "1.0.0"
  description: The parts of a software system, what they rest on, and what went wrong with them.
  extends: [base]

namespaces:
  _semantic:
    children:
      architecture: {description: How the system is cut into parts}
      components: {description: One part each}
      dependencies: {description: What the system takes from others}
  _procedural:
    children:
      deployments: {description: How a release reaches its users}

traits:
  owned:
    description: Someone answers for it
    fields:
      owner: {type: string}
  staged:
    description: It is somewhere between an idea and retirement
    fields:
      stage: {type: string, enum: [trial, adopted, retiring, retired]}

entity_types:
  - name: technology
    description: A language, library, service or tool made by others
    base: semantic
    traits: [staged]
    schema:
      required: [name]
      properties:
        version: {type: string}
        licence: {type: string}
  - name: component
    description: A part of our own system
    base: semantic
    traits: [owned, staged]
    schema:
      required: [name]
      properties:
        folder: {type: string}
        purpose: {type: string}
  - name: service
    description: A component that runs by itself
    base: semantic
    subtype_of: [component]
    traits: [owned, staged]
    schema:
      required: [name]
      properties:
        port: {type: integer}
  - name: architectural-decision
    description: A choice that would be costly to take back
    base: semantic
    traits: [confidence]
    schema:
      required: [reason]
      properties:
        reason: {type: string}
        turned_down: {type: array}
  - name: design-pattern
    description: A shape that the code takes again and again
    base: procedural
    schema:
      required: [name]
      properties:
        used_when: {type: string}
  - name: incident-report
    description: A failure that users noticed
    base: episodic
    traits: [owned]
    schema:
      required: [severity]
      properties:
        severity: {type: string, enum: [low, medium, high, critical]}
        minutes_lost: {type: integer}
  - name: runbook
    description: What to do when a known situation arises
    base: procedural
    traits: [owned]
    schema:
      required: [name]
      properties:
        run_when: {type: string}

relationships:
  depends_on:
    description: Stops working without the other
    from: [component, technology]
    to: [component, technology]
  implements:
    description: Carries the other out in code
    from: [component]
    to: [architectural-decision, design-pattern]
  caused_by:
    description: Came about through the other
    from: [incident-report]
    to: [component, technology, architectural-decision, incident-report]
  resolves:
    description: Puts the other right
    from: [runbook, architectural-decision]
    to: [incident-report]

discovery:
  enabled: true
  patterns:
    - content_pattern: "\\b(postgres(ql)?|mysql|sqlite|redis|kafka|rabbitmq|elasticsearch|mongodb)\\b"
      suggest_entity: technology
      suggest_namespace: _semantic/dependencies
    - content_pattern: "\\b(kubernetes|docker|terraform|nginx|react|svelte|django|rails|spring boot)\\b"
      suggest_entity: technology
      suggest_namespace: _semantic/dependencies
    - content_pattern: "\\b(new|split (off|out) an?|extract(ed)? an?) \\w+ (service|module|component)\\b"
      suggest_entity: component
      suggest_namespace: _semantic/components
    - content_pattern: "\\b(outbox|circuit breaker|event sourcing|feature flags?|(adapter|repository|strategy|saga) pattern)\\b"
      suggest_entity: design-pattern
      suggest_namespace: _procedural/patterns
    - content_pattern: "\\b(outage|post-?mortem|went down|rolled back)\\b"
      suggest_entity: incident-report
      suggest_namespace: _episodic/incidents
    - file_pattern: "**/{services,components,modules}/**"
      suggest_entity: component
      suggest_namespace: _semantic/components
    - file_pattern: "{pom.xml,package.json,Cargo.toml,go.mod,pyproject.toml}"
      suggest_entity: technology
      suggest_namespace: _semantic/dependencies
    - file_pattern: "**/adr/*.md"
      suggest_entity: architectural-decision
      suggest_namespace: _semantic/architecture
