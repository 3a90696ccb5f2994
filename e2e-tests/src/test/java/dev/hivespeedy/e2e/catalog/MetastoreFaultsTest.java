package dev.hivespeedy.e2e.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.CatalogPartition;
import dev.hivespeedy.catalog.Descriptor;
import dev.hivespeedy.catalog.Field;
import dev.hivespeedy.catalog.HiveCatalog;
import dev.hivespeedy.table.CatalogLink;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** Against servers that fail in ways that a real one cannot be told to. */
class MetastoreFaultsTest {
  private static final List<Field> KEYS = List.of(new Field("dt", "string"));

  private final List<ServerSocket> servers = new ArrayList<>();
  private final AtomicInteger hangUps = new AtomicInteger();

  @AfterEach
  void stop() throws IOException {
    for (ServerSocket server : servers) {
      server.close();
    }
  }

  @Test
  void aDatabaseThatIsDownIsAnOutage() throws IOException {
    HiveCatalog catalog = catalog(failing(".*", "Unable to open a test connection"));

    assertThatThrownBy(() -> addTo(catalog))
        .isExactlyInstanceOf(CatalogException.class)
        .hasMessageContainingAll("Unable to open", "database may be down");
  }

  @Test
  void aMissingRightIsNoFaultOfThePartition() throws IOException {
    HiveCatalog catalog = catalog(failing("add.*", "AccessControlException: action WRITE"));

    assertThatThrownBy(() -> addTo(catalog)).isExactlyInstanceOf(CatalogException.Refused.class);
  }

  @Test
  void aServerThatFailedIsNotAskedFirstAgain() throws IOException {
    HiveCatalog catalog = catalog(serve(socket -> hangUps.incrementAndGet()), failing("", ""));

    assertThat(catalog.samplePartitions()).isEmpty();
    assertThat(catalog.samplePartitions()).isEmpty();

    assertThat(hangUps).hasValue(1);
  }

  private static void addTo(HiveCatalog catalog) {
    var files = new Descriptor("s3://b/t", "", "", "", Map.of(), List.of());
    catalog.partitions(KEYS).add(List.of(new CatalogPartition(List.of("1"), files, Map.of())));
  }

  private static HiveCatalog catalog(URI... uris) {
    return HiveCatalog.open(
        new CatalogLink(new CatalogLink.HiveMetastore(List.of(uris)), "d", "t", "s3", Set.of()));
  }

  /** It answers all other calls with an empty list. */
  private URI failing(String calls, String message) throws IOException {
    var processor =
        new ThriftHiveMetastore.Processor<>(
            (ThriftHiveMetastore.Iface)
                Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {ThriftHiveMetastore.Iface.class},
                    (proxy, method, arguments) -> {
                      if (method.getName().matches(calls)) {
                        throw new MetaException(message);
                      }
                      return List.of();
                    }));
    return serve(
        socket -> {
          var protocol = new TBinaryProtocol(new TSocket(socket));
          while (true) {
            processor.process(protocol, protocol);
          }
        });
  }

  private interface Conversation {
    void have(Socket socket) throws TException;
  }

  private URI serve(Conversation conversation) throws IOException {
    var server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    servers.add(server);
    new Thread(
            () -> {
              while (!server.isClosed()) {
                try (Socket socket = server.accept()) {
                  conversation.have(socket);
                } catch (IOException | TException e) {
                  LoggerFactory.getLogger(getClass()).debug("The connection has ended", e);
                }
              }
            })
        .start();
    return URI.create("thrift://127.0.0.1:" + server.getLocalPort());
  }
}
