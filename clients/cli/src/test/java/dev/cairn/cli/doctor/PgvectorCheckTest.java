package dev.cairn.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PgvectorCheckTest {
    @ParameterizedTest
    @CsvSource({"0.8.1,warning", "0.8.3,warning", "0.8.0.google-3,warning", "0.8.4,ok", "0.8.10,ok", "1.0.0,ok"})
    void namesAVersionFromBeforeTheFix(String version, String status) {
        DoctorReport report = new DoctorReport();

        PgvectorCheck.run(version, report);

        assertThat(report.findings().text()).startsWith(status).contains(version);
    }
}
