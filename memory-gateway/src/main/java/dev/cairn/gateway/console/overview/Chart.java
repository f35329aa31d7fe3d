package dev.cairn.gateway.console.overview;

import dev.cairn.domain.status.DayActivity;
import java.util.ArrayList;
import java.util.List;

/** Stacked bars, one for each day, in a drawing that is 100 high. */
record Chart(List<Bar> bars, int width, long peak, long first, long second) {
    private static final int HEIGHT = 100;
    private static final int SLOT = 10;

    /** The first figure's bar stands on the ground, and the second's on it. */
    record Bar(DayActivity day, int x, int firstY, int firstHeight, int secondY, int secondHeight) {}

    static Chart of(List<DayActivity> days) {
        long peak =
                days.stream().mapToLong(day -> day.first() + day.second()).max().orElse(0);
        List<Bar> bars = new ArrayList<>();
        for (DayActivity day : days) {
            int first = height(day.first(), peak);
            int second = height(day.second(), peak);
            bars.add(new Bar(day, bars.size() * SLOT, HEIGHT - first, first, HEIGHT - first - second, second));
        }
        return new Chart(
                bars,
                bars.size() * SLOT,
                peak,
                days.stream().mapToLong(DayActivity::first).sum(),
                days.stream().mapToLong(DayActivity::second).sum());
    }

    /** Rounded up, so that a little never looks like nothing; two such roundings still fit. */
    private static int height(long value, long peak) {
        return value == 0 ? 0 : (int) Math.ceil((HEIGHT - 2.0) * value / peak);
    }
}
