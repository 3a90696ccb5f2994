package dev.hivespeedy.e2e.store;

import static dev.hivespeedy.e2e.store.CannedS3.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.e2e.store.CannedS3.Answer;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoreFactory;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.store.Upload;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replies that AWS gives and MinIO does not. */
class AwsRepliesTest {
  private static final StoredFile FILE = new StoredFile("a", 1, "e");

  /** As among the delete markers of a versioned bucket. */
  @Test
  void aListingGoesOnAfterAnEmptyPage() throws IOException {
    try (var aws =
        new CannedS3(
            ok(
                """
                <ListBucketResult><IsTruncated>true</IsTruncated>
                <NextContinuationToken>more</NextContinuationToken></ListBucketResult>"""),
            ok(
                """
                <ListBucketResult><EncodingType>url</EncodingType><IsTruncated>false</IsTruncated>
                <Contents><Key>t/dt%3D1/a+b%2B%253A</Key><Size>1</Size><ETag>&quot;e&quot;</ETag>
                </Contents></ListBucketResult>"""))) {
      assertThat(store(aws).list("")).containsExactly(new StoredFile("dt=1/a b+%3A", 1, "e"));
      assertThat(aws.requests().get(1)).contains("continuation-token=more");
    }
  }

  @Test
  void uploadsArePagedByBothMarkers() throws IOException {
    String page =
        """
        <ListMultipartUploadsResult><EncodingType>url</EncodingType><IsTruncated>%s</IsTruncated>
        <NextKeyMarker>t/dt%%3D1/a</NextKeyMarker><NextUploadIdMarker>%2$s</NextUploadIdMarker>
        <Upload><Key>t/dt%%3D1/a</Key><UploadId>%2$s</UploadId></Upload>
        </ListMultipartUploadsResult>""";
    try (var aws = new CannedS3(ok(page.formatted(true, "u")), ok(page.formatted(false, "v")))) {
      assertThat(store(aws).uploads("dt=1/"))
          .containsExactly(new Upload("dt=1/a", "u"), new Upload("dt=1/a", "v"));
      assertThat(aws.requests().get(1)).contains("key-marker=t%2Fdt%3D1%2Fa", "upload-id-marker=u");
    }
  }

  /** Tidied on the way, the key would name nothing, and its file would pass for deleted. */
  @Test
  void aKeyWithEmptyAndDottedStepsIsAskedForAsItIs() throws IOException {
    try (var aws = new CannedS3(ok("x"))) {
      store(aws).get("a//b/../c/./d");

      assertThat(aws.requests())
          .map(request -> URI.create(request.strip()).getPath())
          .containsExactly("/bucket/t/a//b/../c/./d");
    }
  }

  @Test
  void aSlowCompletionThatFailsAfterItsSpacesIsTriedAgain() throws IOException {
    String start = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + " ".repeat(20_000);
    try (var aws =
        new CannedS3(
            ok(start + "<Error><Code>InternalError</Code></Error>"),
            ok(start + "<CompleteMultipartUploadResult/>"))) {
      store(aws).complete(new Upload("a", "u"), List.of(new Part(1, "e")));

      assertThat(aws.requests()).hasSize(2);
    }
  }

  @Test
  void anAnswerThatRepeatsAKeyThatXmlCannotHoldIsUnderstood() throws IOException {
    String key = "<Key>a&#x1;&#2;&#xffff;\uffff</Key>";
    try (var aws =
        new CannedS3(
            ok(
                "<InitiateMultipartUploadResult>"
                    + key
                    + "<UploadId>&#x75;</UploadId></InitiateMultipartUploadResult>"),
            new Answer(404, "<Error><Code>NoSuchKey</Code>" + key + "</Error>"))) {
      assertThat(store(aws).begin("a").id()).isEqualTo("u");
      assertThatThrownBy(() -> store(aws).open(FILE)).isInstanceOf(StoreException.Gone.class);
    }
  }

  /** A refusal holds the file's period. Any other fault would fail the job, and with it all. */
  @ParameterizedTest
  @CsvSource({
    "403, InvalidObjectState, Not valid for the storage class, Restore it",
    "403, AccessDenied, User: r is not authorized to perform: kms:Decrypt, Grant kms:Decrypt",
    "400, KMS.DisabledException, It is disabled, Check the key's state",
    "400, KMS.AccessDeniedException, No, Check the key's state and policy",
    "400, InvalidRequest, The object was stored using a form of Server Side Encryption., SSE-C"
  })
  void anArchivedOrLockedFileIsRefusedWithItsRemedy(
      int status, String code, String message, String remedy) throws IOException {
    try (var aws = new CannedS3(error(status, code, message))) {
      assertThatThrownBy(() -> store(aws).open(FILE))
          .isInstanceOf(StoreException.Refused.class)
          .hasMessageContainingAll("s3://bucket/t/a", remedy);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "s3:PutObject with an explicit deny in a resource-based policy, set spec.s3.encryption or spec.s3.acl",
    "s3:PutObject because no VPC endpoint policy allows the s3:PutObject action, in the policy that S3 names",
    "kms:GenerateDataKey because no identity-based policy allows it, Grant kms:Decrypt"
  })
  void aDeniedWriteKeepsAwsExplanation(String reason, String remedy) throws IOException {
    String message = "User: arn:aws:iam::1:user/u is not authorized to perform: " + reason;
    try (var aws = new CannedS3(error(403, "AccessDenied", message))) {
      assertThatThrownBy(() -> store(aws).put("a", ByteBuffer.allocate(1)))
          .isInstanceOf(StoreException.Refused.class)
          .hasMessageContainingAll(message, remedy)
          .matches(fault -> !((StoreException) fault).isUnexplainedDenial());
    }
  }

  @Test
  void aDeniedHeadIsExplainedAlthoughItsAnswerHasNoBody() throws IOException {
    String message = "s3:GetObject with an explicit deny in a service control policy";
    try (var aws = new CannedS3(new Answer(403, ""), error(403, "AccessDenied", message))) {
      assertThatThrownBy(() -> store(aws).head("a"))
          .hasMessageContaining(message)
          .hasMessageNotContaining("spec.s3.encryption");
    }
  }

  @Test
  void anExplanationLosesAnyCredentialsThatItRepeats() throws IOException {
    String message =
        "No entry for AKIAIOSFODNN7EXAMPLE\nwith Credential=dummy-key/20270101/s3, Signature=0123456789abcdef0123";
    try (var aws = new CannedS3(error(403, "AccessDenied", message))) {
      assertThatThrownBy(() -> store(aws).get("a"))
          .hasMessageContaining("(No entry for [hidden] with [hidden], [hidden])");
    }
  }

  @Test
  void aThrottledKmsIsTriedAgain() throws IOException {
    try (var aws = new CannedS3(error(400, "KMS.ThrottlingException", "Slow down"), ok("x"))) {
      assertThat(store(aws).get("a")).contains(new byte[] {'x'});
    }
  }

  private static Answer error(int status, String code, String message) {
    return new Answer(
        status, "<Error><Code>%s</Code><Message>%s</Message></Error>".formatted(code, message));
  }

  private static Store store(CannedS3 aws) {
    return StoreFactory.open(
        new Location.S3("bucket", "t/"),
        new Table.S3(aws.endpoint(), "us-east-1", true, null, null));
  }
}
