package dev.cairn.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShorteningTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            It fits.                                            | 8  | It fits.
            The build is green. The deploy is not.              | 30 | The build is green.…
            See Donaudampfschifffahrtsgesellschaftskapitän here | 40 | See…
            Пароль от стенда лежит в хранилище                  | 20 | Пароль от стенда…
            订单服务使用独立的数据库，因为退款需要事务。            | 18 | 订单服务使用独立的数据库，…
            😀😀😀😀                                             | 4  | 😀…
            """)
    void endsWithASentenceOrAWord(String text, int chars, String shortened) {
        assertThat(Sentences.shorten(text, chars)).isEqualTo(shortened);
    }
}
