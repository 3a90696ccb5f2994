package dev.hivespeedy.table;

/**
 * A request to build the periods {@code from} to {@code to}, inclusive, again from their raw files.
 */
public record Rebuild(
    String name, Period from, Period to, boolean replaceForeign, boolean allowMissing) {

  public boolean covers(Period period) {
    return from.compareTo(period) <= 0 && period.compareTo(to) <= 0;
  }
}
