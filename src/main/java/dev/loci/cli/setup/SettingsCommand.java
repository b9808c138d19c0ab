package dev.loci.cli.setup;

import dev.loci.Loci;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.home.Setting;
import dev.loci.home.Settings;
import dev.loci.model.LociException;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show or change settings.")
public final class SettingsCommand extends LociCommand {
    record Shown(String name, String value, String description) {}

    @Parameters(index = "0", arity = "0..1", paramLabel = "NAME", description = "Without it, all are listed.")
    @Nullable
    String name;

    @Parameters(index = "1", arity = "0..1", paramLabel = "VALUE", description = "Its new value.")
    @Nullable
    String value;

    @Option(names = "--reset", description = "Return the setting to its default.")
    boolean reset;

    @Override
    public int run(Invocation invocation) throws IOException {
        Loci loci = invocation.loci();
        List<Setting> chosen = Loci.settings().stream()
                .filter(setting -> name == null || setting.name().equals(name))
                .toList();
        if (name != null && chosen.isEmpty()) {
            throw LociException.usage("'%s' is not a setting. `loci settings` lists them.".formatted(name));
        }
        if (reset && (name == null || value != null)) {
            throw LociException.usage("--reset takes a setting's name and no value.");
        }
        if (reset || value != null) {
            Setting setting = chosen.getFirst();
            boolean folder = setting.type() == Setting.Type.FOLDER;
            Settings.change(
                    loci.home(),
                    loci.publisher(),
                    setting,
                    folder && value != null
                            ? invocation.environment().resolve(value).toString()
                            : value);
            // The next worker starts with the new value.
            new WorkerClient(loci.home()).stop();
        }
        Settings settings = Settings.load(loci.home());
        List<Shown> shown = chosen.stream()
                .map(setting -> new Shown(setting.name(), asTyped(setting, settings), setting.description()))
                .toList();
        if (json) {
            invocation.terminal().printJson(Map.of("settings", shown));
        } else {
            invocation
                    .terminal()
                    .printTable(shown.stream()
                            .map(each -> List.of(
                                    each.name(),
                                    each.value().isEmpty() ? "(not set)" : each.value(),
                                    each.description()))
                            .toList());
        }
        return DONE;
    }

    /** The file holds a switch as a JSON boolean. */
    private static String asTyped(Setting setting, Settings settings) {
        String stored = settings.text(setting);
        return setting.type() == Setting.Type.SWITCH
                ? Map.of("true", "on", "false", "off").getOrDefault(stored, stored)
                : stored;
    }
}
