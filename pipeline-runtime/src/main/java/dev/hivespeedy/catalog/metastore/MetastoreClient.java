package dev.hivespeedy.catalog.metastore;

import dev.hivespeedy.catalog.CatalogException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;

/** Calls a metastore, on a connection of their own each time, so that none can go stale. */
final class MetastoreClient {
  private static final Duration CONNECT = Duration.ofSeconds(3);

  /** The server makes each new partition's folder before it answers. */
  private static final Duration SILENCE = Duration.ofSeconds(60);

  /** One or more calls. */
  interface Calls<T> {
    T make(ThriftHiveMetastore.Iface metastore) throws TException;
  }

  private final String table;
  private final List<URI> uris;

  /** Asked first, so that a silent server is waited for once and not at each call. */
  private volatile int preferred;

  MetastoreClient(String table, List<URI> uris) {
    this.table = table;
    this.uris = uris;
  }

  /** Tries each server until one answers, so the calls must bear repeating. */
  <T> T call(String doing, Calls<T> calls) {
    return call(doing, calls, /* repeatable= */ true);
  }

  /** Passes over only those servers that cannot have had the calls. */
  <T> T callOnce(String doing, Calls<T> calls) {
    return call(doing, calls, /* repeatable= */ false);
  }

  private <T> T call(String doing, Calls<T> calls, boolean repeatable) {
    TException silence = null;
    boolean sent = false;
    int first = preferred;
    for (int i = first; i < first + uris.size() && (repeatable || !sent); i++) {
      try (TSocket socket = socket(uris.get(i % uris.size()))) {
        socket.open();
        sent = true;
        return make(doing, calls, new ThriftHiveMetastore.Client(new TBinaryProtocol(socket)));
      } catch (TTransportException | TProtocolException e) {
        silence = e;
        preferred = (i + 1) % uris.size();
      } catch (TApplicationException e) {
        throw failure(doing, e, "it must be of Hive 2.3 or later");
      } catch (TException e) {
        throw refusal(doing, e);
      }
    }
    throw new CatalogException(
        cannot(doing)
            + "%s does not answer (%s). Check hiveMetastore.uri and the network, and that it takes Thrift without Kerberos or TLS."
                .formatted(
                    uris.stream().map(URI::toString).collect(Collectors.joining(", ")),
                    ExceptionUtils.getRootCauseMessage(silence)),
        silence);
  }

  /** A server answers alike when it refuses and when its database is down. A read tells which. */
  private <T> T make(String doing, Calls<T> calls, ThriftHiveMetastore.Iface metastore)
      throws TException {
    try {
      return calls.make(metastore);
    } catch (MetaException answer) {
      try {
        metastore.get_databases("default");
      } catch (MetaException e) {
        throw failure(doing, e, "its database may be down");
      }
      throw answer;
    }
  }

  private CatalogException failure(String doing, TException answer, String guess) {
    return new CatalogException(
        cannot(doing)
            + "the metastore failed (%s). See its log; %s.".formatted(reason(answer), guess),
        answer);
  }

  /** The message may end in the server's stack trace. */
  private static String reason(TException answer) {
    return String.valueOf(answer.getMessage()).lines().findFirst().orElse("");
  }

  private CatalogException refusal(String doing, TException answer) {
    String reason = reason(answer);
    if (reason.contains("The table has been modified")) {
      return new CatalogException(
          cannot(doing) + "another change came first (" + reason + ").", answer);
    }
    String hint =
        reason.contains("No FileSystem for scheme")
            ? " Write table.location with the scheme that the metastore knows, s3a:// or s3://."
            : "";
    return new CatalogException.Refused(
        cannot(doing) + "the metastore refuses (" + reason + ")." + hint, answer);
  }

  private String cannot(String doing) {
    return "Cannot %s %s: ".formatted(doing, table);
  }

  private static TSocket socket(URI uri) throws TTransportException {
    return new TSocket(
        new TConfiguration(),
        uri.getHost(),
        uri.getPort(),
        (int) SILENCE.toMillis(),
        (int) CONNECT.toMillis());
  }
}
