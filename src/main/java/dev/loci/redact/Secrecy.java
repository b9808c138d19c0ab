package dev.loci.redact;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a name says about the value that it is given. */
enum Secrecy {
    /** {@code DB_PASSWORD}: any literal is a secret, a plain word too. */
    PASSWORD,
    /** {@code apiKey}: a literal is a secret unless it is short or prose. */
    TOKEN,
    /** {@code MAILGUN_KEY}, {@code TOKEN_FOR_CI}: a value that looks generated is a secret. */
    POSSIBLE,
    NONE;

    /** Every name that is not {@link #NONE} holds one of these. */
    static final List<String> STEMS = List.of(
            "pass",
            "pwd",
            "_pw",
            "secret",
            "token",
            "key",
            "cred",
            "auth",
            "salt",
            "pepper",
            "sig",
            "_pat",
            "psk",
            "sessid",
            "jsession",
            "cookie",
            "bearer");

    private static final List<String> PASSWORD_ENDINGS = List.of(
            "password",
            "passwd",
            "passphrase",
            "passcode",
            "storepass",
            "keypass",
            "requirepass",
            "masterauth",
            "sshpass",
            "dbpass",
            "bindpw",
            "rootpw",
            "psk");
    private static final Set<String> SHORT_FOR_PASSWORD = Set.of("pass", "pwd", "pw");
    private static final List<String> TOKEN_ENDINGS = List.of(
            "secret",
            "token",
            "credential",
            "credentials",
            "apikey",
            "accesskey",
            "secretkey",
            "privatekey",
            "accountkey",
            "masterkey",
            "signingkey",
            "encryptionkey",
            "presharedkey",
            "licensekey",
            "authkey");
    private static final Set<String> POSSIBLE_ENDINGS = Set.of(
            "key",
            "keys",
            "tokens",
            "secrets",
            "passwords",
            "creds",
            "auth",
            "salt",
            "pepper",
            "sig",
            "pat",
            "bearer",
            "cookie",
            "phpsessid",
            "jsessionid");

    /** They tell one secret from another of its kind: {@code API_KEY_PROD}. */
    private static final Set<String> VARIANTS = Set.of(
            "prod",
            "production",
            "live",
            "dev",
            "development",
            "stage",
            "staging",
            "test",
            "qa",
            "local",
            "old",
            "new",
            "v",
            "value",
            "plain",
            "raw",
            "base",
            "b",
            "hex",
            "data",
            "confirmation");

    /** They make it a name for something about the secret: {@code TOKEN_FILE}. */
    private static final Set<String> ATTRIBUTES = Set.of(
            "id",
            "ids",
            "uuid",
            "name",
            "names",
            "path",
            "file",
            "dir",
            "url",
            "uri",
            "endpoint",
            "type",
            "hash",
            "sha",
            "digest",
            "checksum",
            "fingerprint",
            "prefix",
            "ref",
            "arn",
            "address",
            "version",
            "commit");

    /** Keys that open nothing. */
    private static final Set<String> HARMLESS_KINDS = Set.of(
            "public",
            "pub",
            "publishable",
            "site",
            "host",
            "gpg",
            "cache",
            "sort",
            "primary",
            "foreign",
            "partition",
            "row",
            "range",
            "hash",
            "index",
            "unique",
            "object",
            "idempotency",
            "dedup",
            "dedupe",
            "lookup",
            "issue",
            "item",
            "entry",
            "message");

    static Secrecy of(String name) {
        List<String> words = words(name);
        while (words.size() > 1 && VARIANTS.contains(words.getLast())) {
            words.removeLast();
        }
        if (words.isEmpty() || ATTRIBUTES.contains(words.getLast())) {
            return NONE;
        }
        String last = words.getLast();
        String previous = words.size() > 1 ? words.get(words.size() - 2) : "";
        if (endsWithAny(last, PASSWORD_ENDINGS)) {
            return PASSWORD;
        }
        if (SHORT_FOR_PASSWORD.contains(last)) {
            // Alone these are a test's result or the working folder, and "firstPass" is a compiler's.
            boolean setting =
                    name.equals("Pwd") || name.toLowerCase(Locale.ROOT).contains("_" + last);
            return setting ? PASSWORD : POSSIBLE;
        }
        if (HARMLESS_KINDS.contains(previous) && last.startsWith("key")) {
            return NONE;
        }
        if (endsWithAny(previous + last, TOKEN_ENDINGS)) {
            return TOKEN;
        }
        return POSSIBLE_ENDINGS.contains(last) || isSignedAddress(words) || holdsASecretWord(words) ? POSSIBLE : NONE;
    }

    /** {@code X-Amz-Signature} and its like. Other signatures prove something and open nothing. */
    private static boolean isSignedAddress(List<String> words) {
        return words.getFirst().equals("x") && words.getLast().equals("signature");
    }

    private static boolean holdsASecretWord(List<String> words) {
        String previous = "";
        for (String word : words) {
            if (endsWithAny(word, PASSWORD_ENDINGS)
                    || endsWithAny(previous + word, TOKEN_ENDINGS)
                    || (word.equals("key") && !previous.isEmpty() && !HARMLESS_KINDS.contains(previous))) {
                return true;
            }
            previous = word;
        }
        return false;
    }

    /** In small letters, and without numbers. */
    private static List<String> words(String name) {
        List<String> words = new ArrayList<>();
        for (int at = 0, end; at < name.length(); at = end) {
            end = Randomness.pieceEnd(name, at);
            if (Character.isLetter(name.charAt(at))) {
                words.add(name.substring(at, end).toLowerCase(Locale.ROOT));
            }
        }
        return words;
    }

    private static boolean endsWithAny(String word, List<String> endings) {
        for (String ending : endings) {
            if (word.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }
}
