package dev.cairn.domain.evolve;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeSimilarityTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            The cache listens on port 6379.            | the cache listens on port 6379     | RESTATES
            Note: the cache listens on port 6379.      | The cache listens on port 6379.    | RESTATES
            注意：缓存服务使用 6379 端口。                 | 缓存服务使用 6379 端口                | RESTATES
            The session cache listens on port 6379.    | The cache listens on port 6379.    | VARIES
            The cache listens on port 6379.            | The session cache listens on port 6379. | VARIES
            We deploy the gateway to staging.          | We deploy the gateway to production. | VARIES
            The gateway calls the billing service.     | The billing service calls the gateway. | DIFFERS
            This repository is built with npm.         | Builds of the repository use pnpm. | DIFFERS
            Kami memakai cache di sini.                | Kami belum memakai cache di sini.  | VARIES
            The office shuts early before a holiday.   | We close the office early ahead of holidays. | REWORDS
            The cache listens on port 6379.            | The cache listens on port 6380.    | DIFFERS
            The pager is with Ana this week.           | The pager is with Ben this week.   | DIFFERS
            The cache does not listen on port 6379.    | The cache listens on port 6379.    | DIFFERS
            We needn't restart the cache.              | We restart the cache.              | DIFFERS
            They hadn't signed the contract.           | They had signed the contract.      | DIFFERS
            """)
    void tellsARestatementFromAnotherFact(String text, String other, MergeSimilarity expected) {
        assertThat(MergeSimilarity.of(text, other)).isEqualTo(expected);
    }
}
