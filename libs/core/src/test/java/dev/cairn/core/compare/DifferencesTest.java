package dev.cairn.core.compare;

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
        assertThat(CanonicalText.of(a)).isEqualTo(CanonicalText.of(b));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The user prefers tabs.|User prefers tabs
            We deploy on Fridays.|On Fridays, we deploy.
            The team is using a monorepo.|The team uses the monorepo.
            The database is PostgreSQL.|PostgreSQL is the database.
            The owner of billing is Dana.|Billing's owner is Dana.
            Billing is owned by Dana.|Dana owns billing.
            The API runs on PostgreSQL.|the api runs on postgresql
            Wir deployen am Freitag.|wir deployen am Freitag!
            Delete it with `git branch -d`.|delete it with git branch -d
            Мы деплоим по пятницам.|мы деплоим  по пятницам
            Don't use Lombok.|Never use Lombok.
            Keep two replicas and 1,000 rows|Keep 2 replicas and 1000 rows
            Prefers tabs|Prefer tabs
            项目的数据库使用 MySQL|项目数据库用MySQL。
            In winter, the heating starts at 6.|The heating starts in winter at 6.
            On staging the proxy restarts after a push.|The proxy restarts on staging after a push.
            Every morning, Kim feeds the cat.|Kim feeds the cat each morning.
            The crawler runs at 3 every night.|The crawler runs every night at 3.
            If the build fails, page the captain.|Page the captain if the build fails.
            The linter is flagging trailing commas.|The linter flags trailing commas.
            We're currently agreeing on a name.|We agree on a name.
            By the way, it's actually a fork.|It is a fork.
            Please squash commits.|Squash commits, please.
            The cron job won't retry.|The cron job will not retry.
            The staff have a key.|The staff has a key.
            The parser is written by Kim.|Kim writes the parser.
            Tokens are verified by the proxy.|The proxy verifies tokens.
            The lease lasts 30 s.|The lease lasts 30 seconds.
            在生产环境，我们使用 Redis。|我们在生产环境用 Redis
            每周五，团队发布新版本|团队每周五发布新版本
            其实咱们目前采用 Gradle|我们使用 Gradle
            网关的端口为 8080|网关端口是 8080
            前端以及后端正在共用一个仓库|前端和后端共用一个仓库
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
            Delete it with git branch -d|Delete it with git branch -D|SPELLING
            Logs are in /var/Data|logs are in /var/data|SPELLING
            The field is called userId|The field is called userID|SPELLING
            Set DEBUG before a run|Set debug before a run|SPELLING
            The limit is 5 MB|the limit is 5 mb|SPELLING
            The limit is 5Mb|The limit is 5MB|SPELLING
            Edit `Makefile` first|edit `makefile` first|SPELLING
            环境变量是 DEBUG|环境变量是 debug|SPELLING
            The table is called user|The table is called users|SPELLING
            We install with npm|We install with pnpm|SPELLING
            We install with pip|We install with pipx|SPELLING
            Clean up with rm *.log|Clean up with rm * .log|SPELLING
            Check that a == b|Check that a != b|SYMBOL
            It costs 5 €|It costs 5 £|SYMBOL
            Stage with git add .|Stage with git add|WORDING
            Leave the editor with :q!|Leave the editor with :q|WORDING
            Print it with echo "$X"|Print it with echo $X|WORDING
            Não, apague o cache|Não apague o cache|WORDING
            Казнить, нельзя помиловать|Казнить нельзя, помиловать|ORDER
            Always run build and test|Always run test and build|ORDER
            Wir deployen freitags|Wir deployen freitags nicht|POLARITY
            Ein Rollback ist möglich|Ein Rollback ist unmöglich|POLARITY
            Откат здесь возможен|Откат здесь невозможен|POLARITY
            Biz burada önbellek kullanıyoruz|Biz burada önbellek kullanmıyoruz|POLARITY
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
            Prefers tabs over spaces|Prefers spaces over tabs|ORDER
            Use tabs, not spaces|Use spaces, not tabs|ORDER
            Ann lives in Paris|Ann lived in Paris|WORDING
            Ann is a nurse|Ann was a nurse|WORDING
            The site uses http|The site uses https|SPELLING
            Ann likes green tea and coffee|Ann likes green coffee and tea|ORDER
            Keep latency < 5 ms|Keep latency > 5 ms|SYMBOL
            Ann may deploy|Ann must deploy|WORDING
            Then run cd ..|Then run cd|WORDING
            The lease lasts 30 seconds|The lease lasts 30 minutes|NUMBER
            日志保留三天|日志保留三个月|NUMBER
            For Ann, Kim buys a gift for Bob|For Bob, Kim buys a gift for Ann|NAME
            At night, Ann calls Bob|Bob calls Ann at night|NAME
            If the cache fails, the queue stops|The cache fails if the queue stops|WORDING
            Before the backup, run the purge|Run the backup before the purge|WORDING
            On Linux, we build and they test in Docker|We build and they test on Linux in Docker|WORDING
            The job is deleting pending rows|The job is copying pending rows|WORDING
            The depot is a building|The depot builds|WORDING
            Kim is not really a tester|Kim is not a tester|WORDING
            在北京，张伟给李娜打电话|张伟给在北京的李娜打电话|WORDING
            张伟向李娜汇报|李娜向张伟汇报|ORDER
            """)
    void aNearMissIsNamed(String a, String b, Difference difference) {
        assertThat(CanonicalText.keepingCase(a)).isNotEqualTo(CanonicalText.keepingCase(b));
        assertThat(Differences.between(a, b)).containsExactly(difference);
        assertThat(Differences.between(b, a)).containsExactly(difference);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The proxy listens on port 80|The proxy now listens on port 81|true
            The lease lasts 30 seconds|The lease lasts 2 minutes|true
            The captain is Kim Lee|The captain is Ann Wu|true
            Kim eats meat|Kim no longer eats meat|true
            Caching is enabled|Caching is disabled|true
            用户喜欢咖啡|用户不喜欢咖啡|true
            The proxy listens on port 80|The cache listens on port 81|false
            The proxy listens on port 80|The test proxy listens on port 81|false
            Ann lives in Paris|Bob lives in Rome|false
            Room 12 has 30 seats|Room 14 has 8 seats|false
            Ann eats meat|Bob does not eat meat|false
            网关的端口是 80|缓存的端口是 81|false
            Ann eats meat|Ann is eating meat|false
            """)
    void aSharedSentenceFrameIsNotAnotherValue(String a, String b, boolean expected) {
        assertThat(Differences.differInOneValue(new ComparedText(a), new ComparedText(b)))
                .isEqualTo(expected);
        assertThat(Differences.differInOneValue(new ComparedText(b), new ComparedText(a)))
                .isEqualTo(expected);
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
