package dev.hivespeedy.cli;

import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Tables;
import java.nio.file.Path;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Parses an argument that is {@code s3://bucket/prefix} or a path. */
final class LocationArgument implements ITypeConverter<Location> {
  @Override
  public Location convert(String text) {
    try {
      return Tables.location(text, Path.of("").toAbsolutePath());
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(String.valueOf(e.getMessage()));
    }
  }
}
