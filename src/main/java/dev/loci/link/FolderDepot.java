package dev.loci.link;

import dev.loci.disk.Folders;
import dev.loci.disk.Leftovers;
import dev.loci.disk.Publisher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A folder that is a share, or that a syncing tool carries. */
record FolderDepot(Path folder, Publisher publisher) implements Depot {
    @Override
    public Map<String, Long> list() throws IOException {
        var sizes = new TreeMap<String, Long>();
        for (Path computer : Folders.list(folder)) {
            for (Path file :
                    computer.toFile().getName().matches("[0-9a-f]{16}") ? Folders.list(computer) : List.<Path>of()) {
                String name = computer.getFileName() + "/" + file.getFileName();
                if (NAME.matcher(name).matches()) {
                    sizes.put(name, file.toFile().length());
                }
            }
        }
        return sizes;
    }

    @Override
    public Path fetch(Collection<String> names) {
        return folder;
    }

    @Override
    public long put(String name, Publisher.Content content) throws IOException {
        publisher.publish(folder.resolve(name), content);
        return Files.size(folder.resolve(name));
    }

    @Override
    public void delete(Collection<String> names) throws IOException {
        publisher.deleteAll(names.stream().map(folder::resolve).toList());
    }

    @Override
    public void tidy(String computer) throws IOException {
        Leftovers.sweep(folder.resolve(computer));
    }
}
