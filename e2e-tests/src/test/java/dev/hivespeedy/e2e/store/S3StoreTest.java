package dev.hivespeedy.e2e.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.e2e.servers.Proxy;
import dev.hivespeedy.e2e.servers.ProxyAction;
import dev.hivespeedy.e2e.servers.ProxyAction.Cut;
import dev.hivespeedy.e2e.servers.ProxyAction.LoseReply;
import dev.hivespeedy.e2e.servers.ProxyAction.Pass;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoreFactory;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.store.Upload;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;

class S3StoreTest extends StoreContract {
  private static Minio minio;

  private final Proxy proxy = new Proxy(minio.endpoint());
  private final Queue<Proxy.Exchange> exchanges = proxy.record();

  @BeforeAll
  static void startMinio() {
    minio = Minio.shared();
  }

  @AfterEach
  void stopProxy() throws IOException {
    proxy.close();
  }

  @Override
  Store newStore() {
    return StoreFactory.open(new Location.S3(minio.newBucket(), "the table/"), minio.settings());
  }

  @Test
  void aCutDownloadGoesOnWhereItBroke() throws IOException {
    byte[] content = random(3 << 20);
    store.put("a", ByteBuffer.wrap(content));
    Store cut = via(proxy.endpoint());

    // More cuts than there are attempts: progress resets the count.
    proxy.next(12, new Cut(200_000));
    assertThat(drain(cut.open(store.head("a").orElseThrow()))).isEqualTo(content);
    proxy.next(2, new Cut(200_000));
    assertThat(drain(cut.open("a", 5, 1 << 20)))
        .isEqualTo(Arrays.copyOfRange(content, 5, 5 + (1 << 20)));
    proxy.next(2, new Cut(200_000));
    assertThat(cut.get("a")).contains(content);

    assertThat(faultsInjected()).isEqualTo(16);
  }

  @Test
  void aCutDownloadNeverGoesOnInAnotherVersion() throws IOException {
    store.put("a", ByteBuffer.wrap(random(1 << 20)));
    StoredFile file = store.head("a").orElseThrow();
    proxy.next(1, new Cut(10_000));

    try (InputStream in = via(proxy.endpoint()).open(file)) {
      store.put("a", ByteBuffer.wrap(new byte[1 << 20]));

      assertThatThrownBy(in::readAllBytes).isInstanceOf(StoreException.Gone.class);
    }
  }

  @Test
  void putIfAbsentKnowsItsOwnBytesWhenTheAnswerIsLost() {
    proxy.next(1, new LoseReply());

    assertThat(via(proxy.endpoint()).putIfAbsent("a", bytes("ours"))).isEqualTo(bytes("ours"));
    assertThat(faultsInjected()).isEqualTo(1);
    assertThat(text("a")).isEqualTo("ours");
  }

  @Test
  void seesNeitherFolderMarkersNorItsNeighbours() {
    String bucket = ((Location.S3) store.location()).bucket();
    for (String key : List.of("the table/dt=1/", "the table/dt=1/a", "the table2/b")) {
      minio.client().putObject(request -> request.bucket(bucket).key(key), RequestBody.empty());
    }

    assertThat(keys("")).containsExactly("dt=1/a");
  }

  @Test
  void aKeyThatXmlCannotHoldIsWrittenListedAndDeleted() {
    List<String> odd = List.of("a\u0001b", "c\uffff", "plain");
    for (String key : odd) {
      Upload upload = store.begin(key);
      store.complete(upload, List.of(store.putPart(upload, 1, buffer("x"))));
    }
    assertThat(keys("")).containsExactlyInAnyOrderElementsOf(odd);

    store.delete(odd);
    assertThat(keys("")).isEmpty();
  }

  /** An HTTP client that inflated it would break the file's size and checksum. */
  @Test
  void aFileWithAContentEncodingIsReadAsItIsStored() throws IOException {
    String bucket = ((Location.S3) store.location()).bucket();
    minio
        .client()
        .putObject(
            request -> request.bucket(bucket).key("the table/a").contentEncoding("gzip"),
            RequestBody.fromString("as stored"));

    assertThat(drain(store.open(store.head("a").orElseThrow()))).isEqualTo(bytes("as stored"));
  }

  @Test
  void aWholeBucketListsOnlyItsOwnUploads() {
    Store ours = StoreFactory.open(new Location.S3(minio.newBucket(), ""), minio.settings());
    store.begin("theirs");
    Upload upload = ours.begin("ours");

    assertThat(ours.uploads("")).containsExactly(upload);
  }

  @Test
  void aPolicyThatAllowsOnlyOurPrefixStillFindsAnExactKey() {
    Upload upload = store.begin("dt=1/file");
    proxy.next(
        Integer.MAX_VALUE,
        request -> !request.query().contains("prefix=the"),
        new ProxyAction.Refuse(403, "AccessDenied"));

    assertThat(via(proxy.endpoint()).uploads("dt=1/file")).containsExactly(upload);
    assertThat(faultsInjected()).isEqualTo(1);
  }

  @Test
  void awsIsNeverAskedForAWholeBucketsUploads() throws IOException {
    try (var aws = new CannedS3(CannedS3.ok("<ListMultipartUploadsResult/>"))) {
      assertThat(via(aws.endpoint()).uploads("dt=1/")).isEmpty();
      assertThat(aws.requests()).singleElement().asString().contains("prefix=the");
    }
  }

  @Test
  void aMissingBucketIsNeverTakenForAMissingFile() {
    Store nowhere = StoreFactory.open(new Location.S3("no-such-bucket", "t/"), minio.settings());
    List<Runnable> calls =
        List.of(
            () -> nowhere.head("a"),
            () -> nowhere.get("a"),
            () -> nowhere.open(new StoredFile("a", 1, "e")),
            () -> nowhere.list("a").findAny(),
            () -> nowhere.putIfAbsent("a", bytes("x")),
            () -> nowhere.delete(List.of("a")));

    for (Runnable call : calls) {
      assertThatThrownBy(call::run)
          .isExactlyInstanceOf(StoreException.class)
          .hasMessageContaining("s3://no-such-bucket/t/a: the bucket does not exist");
    }
  }

  @Test
  void wrongCredentialsAreNamed() {
    // The provider chain looks at these before the environment.
    System.setProperty("aws.accessKeyId", "wrong");
    System.setProperty("aws.secretAccessKey", "wrong");
    try {
      Store refused = via(proxy.endpoint());

      assertThatThrownBy(() -> refused.get("a")).hasMessageContaining("credentials were refused");
      assertThatThrownBy(() -> refused.head("a")).hasMessageContaining("credentials were refused");
    } finally {
      System.clearProperty("aws.accessKeyId");
      System.clearProperty("aws.secretAccessKey");
    }
  }

  @Test
  void anEndpointThatDoesNotAnswerIsNamed() {
    proxy.rule(request -> new LoseReply());

    assertThatThrownBy(() -> via(proxy.endpoint()).get("a"))
        .isExactlyInstanceOf(StoreException.class)
        .hasMessageContaining(proxy.endpoint() + " does not answer")
        .hasMessageContaining("spec.s3.endpoint");
    assertThat(faultsInjected()).isEqualTo(8);
  }

  private long faultsInjected() {
    return exchanges.stream().filter(each -> !(each.action() instanceof Pass)).count();
  }

  private Store via(URI endpoint) {
    return StoreFactory.open(store.location(), new Table.S3(endpoint, null, true, null, null));
  }
}
