package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.Evaluations.assertMistake;
import static dev.hivespeedy.sql.function.Evaluations.assertResult;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberFunctionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          round(2.5D) => double => 3.0
          round(-2.675D, 2) => double => -2.68
          bround(2.5D) => double => 2.0
          round(99.95, 1) => decimal(4,1) => 100.0
          round(1.5, 3) => decimal(4,3) => 1.500
          bround(250.0, -2) => decimal(4,0) => 200
          round(1250, -2) => int => 1300
          round(5, -1) => int => 10
          round('1.26', 1) => double => 1.3
          round(CAST(1.25 AS float), 1) => float => 1.3
          round(1.5D, 2147483647) => double => 1.5
          round(1.5D, -2147483647) => double => 0.0
          round(15, -9223372036854775807) => int => 0
          round(1.5, -2147483647) => decimal(2,0) => 0
          round(1.5, NULL) => decimal(2,0) => null
          trunc(0.29D, 2) => double => 0.29
          trunc(-1299.99, -2) => decimal(4,0) => -1200
          trunc(1e30, 2) => double => 1.0E30
          floor(-1.5D) => bigint => -2
          floor(9007199254740993) => bigint => 9007199254740993
          ceil(9.1) => decimal(2,0) => 10
          abs(-127Y - 1Y) => int => 128
          abs(-1.50) => decimal(2,1) => 1.5
          abs('-2') => double => 2.0
          sign(-0.1) => int => -1
          sign(7) => double => 1.0
          pmod(-7, 3) => int => 2
          pmod(7, -3) => int => -2
          pmod(2147483646, 2147483647) => int => 2147483646
          pmod(-0.5, 2) => decimal(2,1) => 1.5
          pmod(-0.5D, 2) => double => 1.5
          pmod(1, 0) => int => null
          array(mod(-7, 3), negative(2), positive(2)) => array<int> => [-1, -2, 2]
          array(pow(2, 10), sqrt(9), cbrt(27), exp(0), log2(8), log10(100), log(2, 4)) => array<double> => [1024.0, 3.0, 3.0, 1.0, 3.0, 2.0, 2.0]
          array(sqrt(-1), ln(0), log(1, 2), asin(2), acos(-2)) => array<double> => [null, null, null, null, null]
          array(degrees(pi()), ln(e()), sin(radians(90)), cos(0)) => array<double> => [180.0, 1.0, 1.0, 1.0]
          array(factorial(0), factorial(20), factorial(21)) => array<bigint> => [1, 2432902008176640000, null]
          bin(13) => string => 1101
          conv('ffx', 16, 10) => string => 255
          conv(-1, 10, 16) => string => FFFFFFFFFFFFFFFF
          conv('-10', 16, -10) => string => -16
          conv('FFFFFFFFFFFFFFFFF', 16, -10) => string => -1
          conv('1', 1, 10) => string => null
          shiftleft(1Y, 31) => int => -2147483648
          shiftright(-8L, 1) => bigint => -4
          shiftrightunsigned(-1, 28) => int => 15
          array(width_bucket(-1, 0, 10, 5), width_bucket(4, 0, 10, 5), width_bucket(10, 0, 10, 5)) => array<int> => [0, 3, 6]
          array(width_bucket(11D, 10, 0, 5), width_bucket(9.5D, 10, 0, 5), width_bucket(0D, 10, 0, 5)) => array<int> => [0, 1, 6]
          width_bucket(2000000000, 0, 2000000001, 10) => int => 10
          """)
  void givesTheTypeAndTheValue(String text, String type, String value) {
    assertResult(text, type, value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          round(1.5, length(x)) => must be a constant for a decimal
          round(1.5, 0.5) => as argument 2
          sqrt(true) => does not take boolean
          width_bucket(1, 2, 2, 3) => the start and the end of width_bucket are equal
          """)
  void namesAMistakeWhenItCompiles(String text, String message) {
    assertMistake(text, message);
  }

  @Test
  void roundsDoublesAsBigDecimalDoes() {
    Random random = new Random(1);
    for (int i = 0; i < 15_000; i++) {
      // Few digits make many halves, and the neighbours of a half are the closest calls.
      double exact =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(18))
              .doubleValue();
      double value = i % 2 == 0 ? exact : Math.nextUp(exact);
      int digits = random.nextInt(-3, 18);
      for (RoundingMode mode :
          List.of(RoundingMode.HALF_UP, RoundingMode.HALF_EVEN, RoundingMode.DOWN)) {
        Double expected = BigDecimal.valueOf(value).setScale(digits, mode).doubleValue();
        assertThat((Double) Rounding.of(value, digits, mode))
            .as("%s to %d digits, %s", value, digits, mode)
            .isEqualTo(expected);
      }
    }
  }
}
