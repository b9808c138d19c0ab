package dev.loci.embed;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** BERT's tokenizer: split at spaces and punctuation, then take the longest known piece of each word, over and over. */
final class WordPiece implements Tokenizer {
    private static final Pattern ACCENTS = Pattern.compile("\\p{Mn}");
    private static final int LONGEST_WORD = 100;

    private final Vocabulary vocabulary;
    private final String continuation;
    private final boolean lowerCase;
    private final boolean stripAccents;
    private final int unknown;
    private final int opening;
    private final int closing;

    WordPiece(TokenizerFile description) {
        JsonNode model = description.settings().path("model");
        vocabulary = description.vocabulary();
        continuation = model.path("continuing_subword_prefix").asString("##");
        JsonNode normalizer = description.settings().path("normalizer");
        lowerCase = normalizer.path("lowercase").booleanValue(false);
        stripAccents = normalizer.path("strip_accents").booleanValue(lowerCase);
        unknown = vocabulary.require(model.path("unk_token").asString("[UNK]"));
        opening = vocabulary.require("[CLS]", "<s>");
        closing = vocabulary.require("[SEP]", "</s>");
    }

    @Override
    public List<Token> tokenize(String text) {
        var tokens = new ArrayList<Token>();
        int wordStart = 0;
        int at = 0;
        while (at < text.length()) {
            int character = text.codePointAt(at);
            int next = at + Character.charCount(character);
            boolean alone = standsAlone(character);
            if (alone || isGap(character)) {
                addWord(text, wordStart, at, tokens);
                if (alone) {
                    addWord(text, at, next, tokens);
                }
                wordStart = next;
            }
            at = next;
        }
        addWord(text, wordStart, at, tokens);
        return tokens;
    }

    /** Every piece gets the whole word's place, since normalising can change its length. */
    private void addWord(String text, int start, int end, List<Token> tokens) {
        String word = normalize(text.substring(start, end));
        int before = tokens.size();
        int at = 0;
        while (at < word.length()) {
            int to = word.length() > LONGEST_WORD ? at : Math.min(word.length(), at + vocabulary.longest());
            int id = Vocabulary.ABSENT;
            for (; to > at; to--) {
                id = vocabulary.find(at == 0 ? word.substring(0, to) : continuation + word.substring(at, to));
                if (id != Vocabulary.ABSENT) {
                    break;
                }
            }
            if (id == Vocabulary.ABSENT) {
                tokens.subList(before, tokens.size()).clear();
                tokens.add(new Token(unknown, start, end));
                return;
            }
            tokens.add(new Token(id, start, end));
            at = to;
        }
    }

    private String normalize(String word) {
        String cased = lowerCase ? word.toLowerCase(Locale.ROOT) : word;
        return stripAccents && !isAscii(cased)
                ? ACCENTS.matcher(Normalizer.normalize(cased, Normalizer.Form.NFD))
                        .replaceAll("")
                : cased;
    }

    private static boolean isAscii(String word) {
        return word.chars().allMatch(character -> character < 128);
    }

    private static boolean isGap(int character) {
        return Character.isSpaceChar(character)
                || Character.isISOControl(character)
                || Character.getType(character) == Character.FORMAT;
    }

    private static boolean standsAlone(int character) {
        if (character < 127) {
            return character > ' ' && !Character.isLetterOrDigit(character);
        }
        return switch (Character.getType(character)) {
            case Character.CONNECTOR_PUNCTUATION,
                    Character.DASH_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.OTHER_PUNCTUATION -> true;
            default -> Character.isIdeographic(character);
        };
    }

    @Override
    public int unknown() {
        return unknown;
    }

    @Override
    public int opening() {
        return opening;
    }

    @Override
    public int closing() {
        return closing;
    }
}
