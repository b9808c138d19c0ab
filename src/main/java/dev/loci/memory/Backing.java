package dev.loci.memory;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.loci.memory.mif.Keys;
import dev.loci.yaml.Trees;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Whose word a memory rests on. */
public enum Backing {
    /** The person wrote or confirmed it. */
    PERSON("", ""),
    /** An agent wrote it, and the person's words that it quotes were found. */
    PERSON_QUOTED("by an agent, quoting the user", "person"),
    /** An agent wrote it, and what it quotes was found in an agent's words or a tool's output. */
    WORK_QUOTED("by an agent, quoting its work", "work"),
    /** An agent wrote it, and nothing shows that it is so. */
    NONE("by an agent, without evidence", "");

    /** MIF's source type for what an agent worked out. */
    public static final String BY_AGENT = "agent_inferred";

    /** The key among Loci's own fields that says whose words were found, or that the person has confirmed it. */
    public static final String KEY = "backing";

    private static final String CONFIRMED = "confirmed";

    private final String inWords;
    private final String quoted;

    Backing(String inWords, String quoted) {
        this.inWords = inWords;
        this.quoted = quoted;
    }

    /** Of front matter in the current dialect. */
    static Backing of(JsonNode front) {
        String stated = Trees.text(Keys.loci(front).path(KEY));
        if (stated.equals(CONFIRMED)
                || !Trees.text(front.path("provenance").path("sourceType")).equals(BY_AGENT)) {
            return PERSON;
        }
        return Stream.of(PERSON_QUOTED, WORK_QUOTED)
                .filter(backing ->
                        backing.quoted.equals(stated) && !Evidence.in(front).isEmpty())
                .findFirst()
                .orElse(NONE);
    }

    /** As an agent's file states it. */
    public String stated() {
        return this == PERSON ? CONFIRMED : quoted;
    }

    /** Empty for the person's own. */
    public String inWords() {
        return inWords;
    }

    /** Whether it is enough for a memory of that kind to be told unasked. */
    public boolean supports(Kind kind) {
        return this != NONE && !(this == WORK_QUOTED && kind.binds());
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
