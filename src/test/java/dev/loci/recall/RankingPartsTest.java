package dev.loci.recall;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.index.Passages;
import dev.loci.text.Span;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class RankingPartsTest {
    @Provide
    Arbitrary<String> messages() {
        return Arbitraries.of("word", " ", ". ", "\n\n", "😀".repeat(333), "x".repeat(701), "数据。")
                .list()
                .ofMaxSize(40)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 300)
    void passagesMakeUpTheirMessageAndEachIsQuotedWhole(@ForAll("messages") String message) {
        List<Span> passages = Passages.of(message);

        assertThat(String.join(
                        "", passages.stream().map(span -> span.of(message)).toList()))
                .isEqualTo(message);
        for (Span passage : passages) {
            String quote = QuoteChoice.around(message, passage);
            assertThat(quote)
                    .hasSizeLessThanOrEqualTo(1000)
                    .isSubstringOf(message)
                    .contains(passage.of(message).strip());
            assertThat(new String(quote.getBytes(UTF_8), UTF_8)).isEqualTo(quote);
        }
    }

    @Property(seed = "1", tries = 300)
    void theBestAreThoseThatSortingWouldPutFirst(
            @ForAll List<@IntRange(min = -3, max = 20) Integer> values, @ForAll @IntRange(max = 8) int most) {
        float[] scores = new float[values.size()];
        IntStream.range(0, scores.length).forEach(at -> scores[at] = values.get(at));

        assertThat(IntStream.of(Best.of(scores, most)).boxed().toList())
                .isEqualTo(IntStream.range(0, scores.length)
                        .filter(at -> scores[at] > 0)
                        .boxed()
                        .sorted(Comparator.<Integer, Integer>comparing(values::get)
                                .thenComparing(at -> at)
                                .reversed())
                        .limit(most)
                        .toList());
    }
}
