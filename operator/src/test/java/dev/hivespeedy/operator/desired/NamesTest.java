package dev.hivespeedy.operator.desired;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamesTest {
  @Test
  void aNameThatFlinkTakesIsKept() {
    String longest = "a".repeat(37);

    assertThat(Names.of(longest).deployment(Job.CONVERT)).isEqualTo(longest + "-convert");
  }

  @Test
  void otherNamesBecomeLegalAndStayApart() {
    List<String> tables =
        List.of("a.b", "a-b", "7", "t7", "a".repeat(38), "a".repeat(253), "a".repeat(252) + "b");

    assertThat(tables.stream().map(table -> Names.of(table).deployment(Job.CONVERT)))
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("[a-z][-a-z0-9]{0,43}[a-z0-9]"));
  }
}
