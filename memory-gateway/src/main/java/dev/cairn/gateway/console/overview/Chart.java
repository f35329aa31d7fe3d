package dev.cairn.gateway.console.overview;

import dev.cairn.domain.status.DayActivity;
import java.util.ArrayList;
import java.util.List;

/** The geometry of a stacked bar chart in SVG, with one bar for each day. */
record Chart(List<Bar> bars, int width, long peak, long first, long second) {
    private static final int HEIGHT = 100;
    private static final int SLOT = 10;

    /** One day's bar, with the second value stacked on top of the first. */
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

    /**
     * Scales a value to a bar's height, rounding up so that a small value stays visible. The scale leaves two units
     * free, so that two stacked parts still fit when both are rounded up.
     */
    private static int height(long value, long peak) {
        return value == 0 ? 0 : (int) Math.ceil((HEIGHT - 2.0) * value / peak);
    }
}
