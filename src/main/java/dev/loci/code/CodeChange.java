package dev.loci.code;

import dev.loci.model.Body;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The {@link Lines} that an edit or a commit put into some files, and those that it took out. */
record CodeChange(List<String> paths, List<Integer> added, List<Integer> removed) {
    static CodeChange between(List<String> paths, Set<Integer> before, Set<Integer> after) {
        return new CodeChange(paths, Lines.without(after, before), Lines.without(before, after));
    }

    static CodeChange of(Body.Edit edit) {
        return between(edit.paths(), marked(edit.diff(), "-"), marked(edit.diff(), "+"));
    }

    private static Set<Integer> marked(String diff, String sign) {
        return Lines.of(diff.lines()
                .filter(line -> line.startsWith(sign) && !line.startsWith(sign.repeat(3) + " "))
                .map(line -> line.substring(1)));
    }

    /** The net effect of this change and a later one to the same files. */
    CodeChange then(CodeChange later) {
        Set<Integer> before = new HashSet<>(removed);
        before.addAll(Lines.without(later.removed, new HashSet<>(added)));
        Set<Integer> after = new HashSet<>(later.added);
        after.addAll(Lines.without(added, new HashSet<>(later.removed)));
        return between(paths, before, after);
    }
}
