package dev.hivespeedy.ledger.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.hivespeedy.table.Period;

/** Names a build, as in {@code 2021-05-29.1}. Each period numbers its builds from 1. */
public record BuildId(Period period, int number) {

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static BuildId parse(String text) {
    int dot = text.indexOf('.');
    return new BuildId(
        Period.parse(text.substring(0, dot)), Integer.parseInt(text.substring(dot + 1)));
  }

  @JsonValue
  @Override
  public String toString() {
    return period + "." + number;
  }
}
