package dev.hivespeedy.cli;

import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Parses a {@code HOST:PORT} argument. */
final class AddressArgument implements ITypeConverter<InetSocketAddress> {
  @Override
  public InetSocketAddress convert(String text) {
    try {
      URI uri = new URI("//" + text).parseServerAuthority();
      return new InetSocketAddress(uri.getHost(), uri.getPort());
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw new TypeConversionException("write a host and a port, such as 127.0.0.1:8090");
    }
  }
}
