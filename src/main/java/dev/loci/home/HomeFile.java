package dev.loci.home;

import static dev.loci.home.HomeFile.Backup.COPIED;
import static dev.loci.home.HomeFile.Backup.LEFT_OUT;
import static dev.loci.home.HomeFile.Backup.MERGED;
import static dev.loci.home.HomeFile.Check.JSON;
import static dev.loci.home.HomeFile.Check.UNCHECKED;
import static dev.loci.home.HomeFile.Check.VERIFIED;
import static dev.loci.home.HomeFile.Forget.BY_ITS_STORE;
import static dev.loci.home.HomeFile.Forget.DELETED;
import static dev.loci.home.HomeFile.Forget.HOLDS_IDS;
import static dev.loci.home.HomeFile.Forget.NOT_THE_PERSONS;
import static dev.loci.home.HomeFile.Forget.REPORTED;
import static dev.loci.home.HomeFile.Forget.TEXTS_AND_IDS_OVERWRITTEN;
import static dev.loci.home.HomeFile.Forget.TEXTS_OVERWRITTEN;

/** Every file or folder that Loci keeps in a home, with how it is backed up, checked and forgotten. */
public enum HomeFile {
    FORMAT("vault/format.json", MERGED, JSON, REPORTED),
    GENERATION("vault/generation", MERGED, UNCHECKED, REPORTED),
    SEGMENTS("vault/segments", MERGED, VERIFIED, BY_ITS_STORE),
    MANIFESTS("vault/manifests", MERGED, VERIFIED, BY_ITS_STORE),
    PROJECTS("vault/projects.json", COPIED, JSON, REPORTED),
    TOMBSTONES("vault/tombstones.json", MERGED, JSON, HOLDS_IDS),
    EXCLUSIONS("vault/exclusions.json", MERGED, JSON, HOLDS_IDS),
    BINNED_MANIFESTS("vault/bin/manifests", LEFT_OUT, UNCHECKED, BY_ITS_STORE),
    BINNED_MEMORIES("vault/bin/memories", LEFT_OUT, JSON, BY_ITS_STORE),
    BINNED_NOTES("vault/bin/notes", LEFT_OUT, JSON, BY_ITS_STORE),
    DAMAGED("vault/damaged", LEFT_OUT, UNCHECKED, BY_ITS_STORE),
    FORGETTING_MARKER("vault/forgetting", LEFT_OUT, UNCHECKED, REPORTED),
    PAGES("vault/pages", LEFT_OUT, UNCHECKED, TEXTS_OVERWRITTEN),

    /** Unless a setting has moved them. */
    MEMORIES("memories", MERGED, VERIFIED, TEXTS_OVERWRITTEN),
    SETTINGS("settings.json", COPIED, JSON, REPORTED),
    REVIEWS("reviews.json", COPIED, JSON, TEXTS_OVERWRITTEN),
    MUTES("muted.json", COPIED, JSON, HOLDS_IDS),

    CONSENT("state/consent.json", LEFT_OUT, JSON, REPORTED),
    WITHHELD_TURNS("state/withheld.json", LEFT_OUT, JSON, REPORTED),
    ANSWER_CONSENT("state/answer-consent.json", LEFT_OUT, JSON, REPORTED),
    ADDITIONS("state/additions.json", LEFT_OUT, JSON, REPORTED),
    FOOTPRINT("state/footprint.json", LEFT_OUT, JSON, REPORTED),
    GUARDS("state/guards.json", LEFT_OUT, JSON, TEXTS_OVERWRITTEN),
    TEAMS("state/teams.json", LEFT_OUT, JSON, HOLDS_IDS),
    LINK("state/link/link.json", LEFT_OUT, JSON, REPORTED),
    LINK_PARCELS("state/link/parcels.json", LEFT_OUT, JSON, REPORTED),
    LINK_PIECES("state/link/pieces", LEFT_OUT, JSON, REPORTED),
    LINK_FACTS("state/link/facts.json", LEFT_OUT, JSON, REPORTED),
    /** Encrypted files on their way to or from rclone. */
    LINK_TRANSIT("state/link/transit", LEFT_OUT, UNCHECKED, NOT_THE_PERSONS),
    APP("state/app.json", LEFT_OUT, UNCHECKED, REPORTED),
    INBOX("state/inbox", LEFT_OUT, UNCHECKED, TEXTS_AND_IDS_OVERWRITTEN),
    DELIVERIES("state/deliveries", LEFT_OUT, UNCHECKED, TEXTS_AND_IDS_OVERWRITTEN),
    LOG("state/loci.log", LEFT_OUT, UNCHECKED, TEXTS_AND_IDS_OVERWRITTEN),
    OLD_LOG("state/loci.old.log", LEFT_OUT, UNCHECKED, TEXTS_AND_IDS_OVERWRITTEN),
    RECEIPTS("state/receipts", LEFT_OUT, UNCHECKED, TEXTS_OVERWRITTEN),
    LESSONS("state/lessons.json", LEFT_OUT, JSON, HOLDS_IDS),
    MEMORY_USES("state/memory-uses.txt", LEFT_OUT, UNCHECKED, HOLDS_IDS),
    MEMORY_JOURNAL("state/memories-journal", LEFT_OUT, UNCHECKED, TEXTS_OVERWRITTEN),
    OPERATIONS("state/operations", LEFT_OUT, UNCHECKED, HOLDS_IDS),
    DRAFTS("state/drafts", LEFT_OUT, UNCHECKED, TEXTS_OVERWRITTEN),
    MODEL_WARNING("state/model-warning", LEFT_OUT, UNCHECKED, TEXTS_OVERWRITTEN),
    CAPTURE_FAILURE("state/capture-failure", LEFT_OUT, UNCHECKED, TEXTS_AND_IDS_OVERWRITTEN),
    WRITING_MARKER("state/writing", LEFT_OUT, UNCHECKED, REPORTED),
    LOCKS("state/locks", LEFT_OUT, UNCHECKED, NOT_THE_PERSONS),
    WORKER("state/worker", LEFT_OUT, UNCHECKED, REPORTED),

    INDEX("cache/index", LEFT_OUT, VERIFIED, DELETED),
    /** Vectors take long to make, so they are erased one by one. */
    VECTORS("cache/vectors", LEFT_OUT, UNCHECKED, BY_ITS_STORE),
    MODELS("cache/models", LEFT_OUT, UNCHECKED, NOT_THE_PERSONS),
    REDACTION_VERSION("cache/redaction", LEFT_OUT, UNCHECKED, DELETED),
    SEEN_FILES("cache/seen", LEFT_OUT, UNCHECKED, DELETED),
    WRITTEN_PAGES("cache/pages", LEFT_OUT, UNCHECKED, DELETED),
    MEMORY_CATALOG("cache/memories", LEFT_OUT, UNCHECKED, DELETED),
    LEDGER("cache/ledger", LEFT_OUT, UNCHECKED, DELETED),
    AFTERMATHS("cache/aftermaths", LEFT_OUT, UNCHECKED, DELETED),
    FAILURES("cache/failures", LEFT_OUT, UNCHECKED, DELETED),
    COMMANDS("cache/commands", LEFT_OUT, UNCHECKED, DELETED),
    TURNS("cache/turns", LEFT_OUT, UNCHECKED, DELETED),
    CODE_STATES("cache/code", LEFT_OUT, UNCHECKED, DELETED),
    READY_BRIEFS("cache/briefs", LEFT_OUT, UNCHECKED, DELETED),
    READY_GUARDS("cache/guards", LEFT_OUT, UNCHECKED, DELETED),
    LINK_SETTLED("cache/linked", LEFT_OUT, UNCHECKED, DELETED),
    FETCHED("cache/fetched", LEFT_OUT, UNCHECKED, DELETED);

    /** What {@code backup create} does with it. */
    public enum Backup {
        COPIED,
        /** Its store adds what the backup lacks. */
        MERGED,
        LEFT_OUT
    }

    /** What {@code check} does with it. */
    public enum Check {
        /** Its store compares it with its hashes. */
        VERIFIED,
        JSON,
        /** Damage to it costs nothing, or mends itself. */
        UNCHECKED
    }

    /** What {@code forget} does with it. Afterwards all but the last are searched. */
    public enum Forget {
        DELETED,
        TEXTS_OVERWRITTEN,
        /** It names sessions' files, though nothing that was said in them. */
        TEXTS_AND_IDS_OVERWRITTEN,
        BY_ITS_STORE,
        /** Loci needs the names, paths and hashes in it to work, so it is left as it is. */
        REPORTED,
        /** The same, and it is meant to name what was forgotten. */
        HOLDS_IDS,
        NOT_THE_PERSONS
    }

    private final String path;
    private final Backup backup;
    private final Check check;
    private final Forget forget;

    HomeFile(String path, Backup backup, Check check, Forget forget) {
        this.path = path;
        this.backup = backup;
        this.check = check;
        this.forget = forget;
    }

    /** From the top of the home. */
    String path() {
        return path;
    }

    public Backup backup() {
        return backup;
    }

    public Check check() {
        return check;
    }

    public Forget forget() {
        return forget;
    }
}
