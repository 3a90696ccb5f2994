package dev.hivespeedy.table;

/** A standing request to build the periods {@code from} to {@code to}, inclusive, once more. */
public record Rebuild(
    String name, Period from, Period to, boolean replaceForeign, boolean allowMissing) {

  public boolean covers(Period period) {
    return from.compareTo(period) <= 0 && period.compareTo(to) <= 0;
  }
}
