package dev.cairn.core.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferencesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The API uses  Port 80.|the api uses port 80
            ＡＰＩ 端口是 ８０。|API端口是80
            Tabs , not spaces!|tabs, not spaces
            """)
    void canonicalFoldsCaseSpacingWidthAndEndPunctuation(String a, String b) {
        assertThat(Differences.canonical(a)).isEqualTo(Differences.canonical(b));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The user prefers tabs.|User prefers tabs
            We deploy on Fridays.|On Fridays, we deploy.
            The team is using a monorepo.|The team uses the monorepo.
            The database is PostgreSQL.|PostgreSQL is the database.
            The owner of billing is Dana.|Billing's owner is Dana.
            Billing is owned by Dana.|Dana owns billing.
            Ann speaks German, French and Dutch.|Ann speaks Dutch, German, and French.
            Don't use Lombok.|Never use Lombok.
            Keep two replicas and 1,000 rows|Keep 2 replicas and 1000 rows
            Prefers tabs|Prefer tabs
            项目的数据库使用 MySQL|项目数据库用MySQL。
            """)
    void aRestatementHasNoDifference(String a, String b) {
        assertThat(Differences.between(a, b)).isEmpty();
        assertThat(Differences.between(b, a)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The timeout is 1.5 s|The timeout is 15 s|NUMBER
            The offset is -5|The offset is 5|NUMBER
            The area is 10² m|The area is 102 m|NUMBER
            Sizes are 1, 500|Sizes are 1,500|NUMBER
            We deploy on Friday|We deploy on Monday|NUMBER
            Scale from 2 to 8|Scale from 8 to 2|NUMBER
            每周三开会|每周四开会|NUMBER
            保留三个副本|保留五个副本|NUMBER
            We write C++|We write C#|NAME
            We write C++|We write C|NAME
            Alice owns billing|Bob owns billing|NAME
            Prefers A over B|Prefers B over A|NAME
            We chose plan A|We chose plan|NAME
            Alice is Bob's manager|Bob is Alice's manager|NAME
            Ann is paid by Bob|Bob is paid by Ann|NAME
            The lead is William|The lead is Williams|NAME
            数据库用 mysql|数据库用 redis|NAME
            Ann eats meat|Ann doesn't eat meat|POLARITY
            Caching is enabled|Caching is disabled|POLARITY
            The user likes jazz|The user dislikes jazz|POLARITY
            用户喜欢咖啡|用户不喜欢咖啡|POLARITY
            Prefers tabs over spaces|Prefers spaces over tabs|WORDING
            Use tabs, not spaces|Use spaces, not tabs|WORDING
            Ann lives in Paris|Ann lived in Paris|WORDING
            Ann is a nurse|Ann was a nurse|WORDING
            The site uses http|The site uses https|WORDING
            Ann likes green tea and coffee|Ann likes green coffee and tea|WORDING
            Keep latency < 5 ms|Keep latency > 5 ms|WORDING
            Ann may deploy|Ann must deploy|WORDING
            Then run cd ..|Then run cd|WORDING
            张伟向李娜汇报|李娜向张伟汇报|WORDING
            """)
    void aNearMissIsNamed(String a, String b, Difference difference) {
        assertThat(Differences.canonical(a)).isNotEqualTo(Differences.canonical(b));
        assertThat(Differences.between(a, b)).containsExactly(difference);
        assertThat(Differences.between(b, a)).containsExactly(difference);
    }

    @Test
    void replacingDroppingOrSwappingContentWordsIsNeverARestatement() {
        List<String> words = List.of(
                "Ann", "Bob", "cache", "queue", "not", "5", "-5", "1.5", "C++", "over", "to", "from", "was", "茶", "水");
        Random random = new Random(3);
        for (int round = 0; round < 3_000; round++) {
            List<String> pool = new ArrayList<>(words);
            Collections.shuffle(pool, random);
            List<String> changed = new ArrayList<>(pool.subList(0, 6));
            int place = random.nextInt(5);
            switch (random.nextInt(3)) {
                case 0 -> changed.set(place, pool.get(6));
                case 1 -> changed.remove(place);
                default -> Collections.swap(changed, place, place + 1 + random.nextInt(5 - place));
            }
            String before = String.join(" ", pool.subList(0, 6));
            String after = String.join(" ", changed);

            assertThat(Differences.between(before, after))
                    .as("%s | %s", before, after)
                    .isNotEmpty();
        }
    }

    @Test
    void overlapRunsFromUnrelatedToTheSameWords() {
        assertThat(Differences.overlap("Ann likes tea", "The build is slow")).isZero();
        assertThat(Differences.overlap("The API uses port 80", "The API uses port 81"))
                .isEqualTo(0.75);
        assertThat(Differences.overlap("The user prefers tabs.", "user prefers tabs"))
                .isEqualTo(1);
        assertThat(Differences.overlap("", "...")).isEqualTo(1);
    }
}
