package dev.loci.worker;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapTrimmerTest {
    private long megabytes = 50;
    private long live = 50;
    private int collections;

    private final HeapTrimmer trimmer = new HeapTrimmer(() -> megabytes << 20, () -> {
        collections++;
        megabytes = live;
    });

    @Test
    void garbageNeverGrowsFarPastWhatIsInUse() {
        for (int step = 0; step < 90; step++) {
            megabytes++;
            trimmer.trimIfGrown();
            assertThat(megabytes).isLessThanOrEqualTo(58);
        }

        assertThat(collections).isEqualTo(10);
    }

    @Test
    void whatStaysInUseIsCollectedOnce() {
        live = 200;
        megabytes = live;

        trimmer.trimIfGrown();
        megabytes += 20;
        trimmer.trimIfGrown();

        assertThat(collections).isEqualTo(1);
    }
}
