# Always in force. It also stands in for "mif-base" when another ontology extends that and no such file is at hand.
ontology:
  id: base
  version: "1.0.0"
  description: The namespaces behind Loci's kinds, and the phrases that announce something worth keeping.

namespaces:
  _semantic:
    description: What is so
    children:
      decisions: {description: "What was chosen, and why"}
      constraints: {description: Limits set from outside}
      preferences: {description: How someone likes things done}
      knowledge: {description: What was found out}
      entities: {description: Things that other memories refer to}
  _episodic:
    description: What happened
    children:
      incidents: {description: Failures and their fixes}
      sessions: {description: Where a piece of work was left}
      blockers: {description: What stood in the way}
  _procedural:
    description: How it is done
    children:
      runbooks: {description: Steps to follow}
      patterns: {description: Ways of working that recur}
      migrations: {description: Getting from one state to the next}

traits:
  timestamped:
    description: Says when it was written
    requires: [created]
  confidence:
    description: Says how sure its author was
    requires: [provenance.confidence]
  provenance:
    description: Says where it came from
    requires: [provenance.sourceType]

relationships:
  relates_to: {description: Worth reading together, symmetric: true}
  conflicts_with: {description: The two cannot both hold, symmetric: true}
  supersedes: {description: Takes the other's place}
  derived_from: {description: Was worked out from the other}
  part_of: {description: Belongs to the other}

discovery:
  enabled: true
  content_patterns:
    - pattern: "\\b(we (decided|chose|agreed|settled on|went with)|let'?s (use|go with|switch to)|decided to|going with|from now on)\\b"
      namespace: _semantic/decisions
    - pattern: "\\b(must (not|never|always)|is not allowed|hard limit|(client|contract|licen[cs]e|law) requires)\\b"
      namespace: _semantic/constraints
    - pattern: "\\b(i prefer|i'?d rather|please (always|never))\\b"
      namespace: _semantic/preferences
    - pattern: "\\b(turns out|it turned out|(i|we) (learned|found out|discovered)|the catch is)\\b"
      namespace: _semantic/knowledge
    - pattern: "\\b(root cause|the fix was|was caused by|fixed it by)\\b"
      namespace: _episodic/incidents
    - pattern: "\\b(blocked (by|on)|waiting (for|on) access|stuck on)\\b"
      namespace: _episodic/blockers
    - pattern: "\\b(the steps (are|to)|step[- ]by[- ]step|runbook)\\b"
      namespace: _procedural/runbooks
    - pattern: "\\b(our convention|by convention|we always)\\b"
      namespace: _procedural/patterns
  file_patterns:
    - pattern: "adr|rfc|decision"
      namespaces: [_semantic/decisions]
    - pattern: "auth|login|permission|credential"
      namespaces: [_semantic/decisions, _semantic/constraints]
    - pattern: "migration|migrate|schema"
      namespaces: [_procedural/migrations, _semantic/decisions]
    - pattern: "deploy|release|dockerfile|ci|workflow"
      namespaces: [_procedural/runbooks]
    - pattern: "postmortem|incident"
      namespaces: [_episodic/incidents]
