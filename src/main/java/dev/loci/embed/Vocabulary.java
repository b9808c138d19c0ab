package dev.loci.embed;

import java.util.HashMap;
import java.util.Map;

/** The ids of a model's tokens. */
final class Vocabulary {
    static final int ABSENT = -1;

    /** A token that the model cannot work without is not listed. */
    static final class MissingToken extends RuntimeException {
        MissingToken(String token) {
            super(token);
        }
    }

    private final Map<String, Integer> ids;
    private int longest;

    Vocabulary(int size) {
        ids = HashMap.newHashMap(size);
    }

    void add(String token, int id) {
        ids.put(token, id);
        longest = Math.max(longest, token.length());
    }

    int find(String token) {
        return ids.getOrDefault(token, ABSENT);
    }

    /** The id of the first of these spellings that is listed. */
    int require(String... spellings) {
        for (String token : spellings) {
            if (find(token) != ABSENT) {
                return find(token);
            }
        }
        throw new MissingToken(String.join(" or ", spellings));
    }

    int longest() {
        return longest;
    }
}
