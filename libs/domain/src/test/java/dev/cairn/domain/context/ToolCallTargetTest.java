package dev.cairn.domain.context;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolCallTargetTest {
    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '~', textBlock = """
            make reset                        ¦ Never run make reset, it points at staging.   ¦ true
            cd api && sudo make reset 2>&1    ¦ make reset wipes the staging data             ¦ true
            CI=1 npm run db:reset             ¦ 千万别跑db:reset，连的是测试环境               ¦ true
            bash ./scripts/wipe_db.sh --all   ¦ wipe_db.sh drops every table                  ¦ true
            ./scripts/wipe_db.sh              ¦ Never run scripts/wipe_db.sh, it is shared.   ¦ true
            python3 /srv/app/tools/seed.py -f ¦ 别跑tools/seed.py，会清空数据                  ¦ true
            cd scripts && ./wipe_db.sh        ¦ `./scripts/wipe_db.sh` drops every table      ¦ true
            bin/reset --all                   ¦ Never run bin/reset, it is shared.            ¦ true
            ./deploy prod                     ¦ Ask me before ./deploy, always.               ¦ true
            ./tools/wipe_db.sh                ¦ Never run scripts/wipe_db.sh, it is shared.   ¦ false
            git reset --hard                  ¦ Never run bin/reset, it is shared.            ¦ false
            git rebase origin/main            ¦ We cut releases from origin/main.             ¦ false
            git push origin main --force      ¦ No git push --force on shared branches.       ¦ true
            git push origin main              ¦ Ask before any git push to a remote.          ¦ true
            dbt run --full-refresh -s claims  ¦ never full-refresh that table                 ¦ true
            git push origin main              ¦ No git push --force on shared branches.       ¦ false
            npm run test                      ¦ npm run build is slow.                        ¦ false
            npm run test                      ¦ Never run npm run db:reset.                   ¦ false
            make test                         ¦ Make sure that you make tests pass.           ¦ false
            npm install --force               ¦ No git push --force on shared branches.       ¦ false
            git commit -m "drop db:reset"     ¦ Never run db:reset.                           ¦ false
            cat scripts/wipe_db.sh            ¦ wipe_db.sh drops every table                  ¦ false
            """)
    void textNamesACommandOnlyIfItGoesOnToNoOther(String command, String text, boolean named) {
        assertThat(ToolCallTarget.of(command, List.of()).isNamedIn(text, false)).isEqualTo(named);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            src/gen/api.ts            ¦ Never edit src/gen/api.ts.             ¦ true
            web/src/gen/api.ts        ¦ Everything in src/gen/ is generated.   ¦ true
            src/StockService.java     ¦ StockService里不许打手机号              ¦ true
            deploy/Dockerfile         ¦ The Dockerfile is owned by ops.        ¦ true
            src/gen/api.ts            ¦ Never edit lib/api.ts or myapi.ts.     ¦ false
            src/order.py              ¦ Keep the order of the src imports.     ¦ false
            """)
    void textNamesAFileByItsPathItsFolderOrItsClass(String path, String text, boolean named) {
        assertThat(ToolCallTarget.of("", List.of(path)).isNamedIn(text, false)).isEqualTo(named);
    }

    @Test
    void onlyASavedRuleMayNameTheProgramAlone() {
        ToolCallTarget install = ToolCallTarget.of("pip install requests", List.of());
        assertThat(install.isNamedIn("Use uv, never pip.", true)).isTrue();
        assertThat(install.isNamedIn("Use uv, never pip.", false)).isFalse();
    }
}
