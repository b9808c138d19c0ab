package dev.loci.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Json;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * Fits the weights of {@link Worth} to model-labelled conversations, which it reads as JSON lines from standard input. It
 * prints them, and how the model does on each project when that project is left out of the fit.
 */
final class WorthTraining {
    private static final double SHARE = 0.27;
    private static final double PENALTY = 10;
    private static final int STEPS = 5_000;
    private static final double RATE = 0.2;

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Example(String project, double[] traits, boolean lasts) {}

    private WorthTraining() {}

    public static void main(String[] arguments) {
        var examples = new ArrayList<Example>();
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .map(Json.MAPPER::readTree)
                .forEach(talk -> read(talk, examples));
        int found = 0;
        int suggested = 0;
        for (String project : examples.stream().map(Example::project).distinct().toList()) {
            double[] model = fit(examples.stream()
                    .filter(example -> !example.project().equals(project))
                    .toList());
            for (Example example : examples) {
                if (example.project().equals(project) && score(model, example) >= 0) {
                    suggested++;
                    found += example.lasts() ? 1 : 0;
                }
            }
        }
        System.out.printf(
                "Left out: %d of %d turns suggested, with %d of the %d that last%n",
                suggested,
                examples.size(),
                found,
                examples.stream().filter(Example::lasts).count());
        System.out.println("The weights, then the bias: "
                + Arrays.stream(fit(examples))
                        .mapToObj(weight -> String.format(Locale.ROOT, "%.2f", weight))
                        .toList());
    }

    private static void read(JsonNode talk, List<Example> examples) {
        String heard = "";
        for (JsonNode turn : talk.path("turns")) {
            String text = turn.path("text").asString();
            boolean persons = turn.path("role").asString().equals("user");
            if (persons) {
                List<String> sentences = OwnWords.of(text, List.of(heard));
                double[] traits = sentences.isEmpty()
                        ? null
                        : Worth.traitsOf(Worth.Turn.of(text, heard, Reply.read(Proposal.in(heard), sentences)));
                examples.add(new Example(
                        talk.path("project").asString(),
                        traits,
                        !turn.path("keep").asString().equals("none")));
            }
            heard = persons ? "" : text;
        }
    }

    /** Logistic regression with both classes weighted alike. The bias is then moved so that the wanted share is suggested. */
    private static double[] fit(List<Example> all) {
        List<Example> examples =
                all.stream().filter(example -> example.traits() != null).toList();
        int bias = Worth.Trait.values().length;
        double lasting = examples.stream().filter(Example::lasts).count();
        double[] model = new double[bias + 1];
        for (int step = 0; step < STEPS; step++) {
            double[] slope = new double[bias + 1];
            for (Example example : examples) {
                double error = (1 / (1 + Math.exp(-score(model, example))) - (example.lasts() ? 1 : 0))
                        / (2 * (example.lasts() ? lasting : examples.size() - lasting));
                for (int at = 0; at <= bias; at++) {
                    slope[at] += error * (at == bias ? 1 : example.traits()[at]);
                }
            }
            for (int at = 0; at <= bias; at++) {
                model[at] -= RATE * (slope[at] + (at == bias ? 0 : PENALTY * model[at] / examples.size()));
            }
        }
        model[bias] -= all.stream()
                .mapToDouble(example -> score(model, example))
                .sorted()
                .toArray()[(int) ((1 - SHARE) * all.size())];
        return model;
    }

    /** A turn without words of the person's own is never suggested. */
    private static double score(double[] model, Example example) {
        return example.traits() == null
                ? Double.NEGATIVE_INFINITY
                : model[model.length - 1]
                        + IntStream.range(0, model.length - 1)
                                .mapToDouble(at -> model[at] * example.traits()[at])
                                .sum();
    }
}
