package dev.loci.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;

/**
 * Makes a tree from another by changing some paths, and rewrites only the folders on those paths.
 *
 * <p>Committing from git's index would instead visit every file, and sweep in whatever the user had staged.
 */
final class TreeEditor {
    private final ObjectReader reader;
    private final ObjectInserter inserter;

    TreeEditor(ObjectReader reader, ObjectInserter inserter) {
        this.reader = reader;
        this.inserter = inserter;
    }

    /** The zero id stands for "nothing": an empty tree, given or returned, or a file to remove. */
    ObjectId edit(ObjectId tree, Map<String, ObjectId> files) throws IOException {
        // Git sorts a folder as if its name ended in a slash.
        var changes = new TreeMap<byte[], Map<String, ObjectId>>(Arrays::compareUnsigned);
        files.forEach((path, blob) -> {
            int end = path.indexOf('/') < 0 ? path.length() : path.indexOf('/') + 1;
            changes.computeIfAbsent(path.substring(0, end).getBytes(UTF_8), _ -> new HashMap<>())
                    .put(path.substring(end), blob);
        });
        var entries = new CanonicalTreeParser();
        if (!isNothing(tree)) {
            entries.reset(reader, tree);
        }
        var result = new TreeFormatter();
        int count = 0;
        for (var change : changes.entrySet()) {
            byte[] name = change.getKey();
            for (; !entries.eof() && compare(entries, name) < 0; entries.next()) {
                count += copy(entries, result);
            }
            ObjectId before = ObjectId.zeroId();
            if (!entries.eof() && compare(entries, name) == 0) {
                before = entries.getEntryObjectId();
                entries.next();
            }
            boolean folder = name[name.length - 1] == '/';
            ObjectId after = folder
                    ? edit(before, change.getValue())
                    : requireNonNull(change.getValue().get(""));
            if (!isNothing(after)) {
                result.append(
                        name, 0, name.length - (folder ? 1 : 0), folder ? FileMode.TREE : FileMode.REGULAR_FILE, after);
                count++;
            }
        }
        for (; !entries.eof(); entries.next()) {
            count += copy(entries, result);
        }
        return count == 0 ? ObjectId.zeroId() : inserter.insert(Constants.OBJ_TREE, result.toByteArray());
    }

    static boolean isNothing(ObjectId id) {
        return id.equals(ObjectId.zeroId());
    }

    private static int compare(CanonicalTreeParser entry, byte[] name) {
        int length = entry.getEntryPathLength();
        byte[] path = entry.getEntryPathBuffer();
        if (FileMode.TREE.equals(entry.getEntryRawMode())) {
            path = Arrays.copyOf(path, ++length);
            path[length - 1] = '/';
        }
        return Arrays.compareUnsigned(path, 0, length, name, 0, name.length);
    }

    private static int copy(CanonicalTreeParser entry, TreeFormatter to) {
        to.append(
                entry.getEntryPathBuffer(),
                0,
                entry.getEntryPathLength(),
                entry.getEntryFileMode(),
                entry.idBuffer(),
                entry.idOffset());
        return 1;
    }
}
