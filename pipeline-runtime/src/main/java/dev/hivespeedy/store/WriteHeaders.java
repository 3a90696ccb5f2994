package dev.hivespeedy.store;

import dev.hivespeedy.api.CannedAcl;
import dev.hivespeedy.table.Table;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.ObjectCannedACL;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/**
 * The encryption and ACL headers that a table asks for. They go on PutObject and
 * CreateMultipartUpload. A part inherits them from its upload, and S3 rejects a part that repeats
 * them.
 */
record WriteHeaders(
    @Nullable ServerSideEncryption encryption,
    @Nullable String kmsKey,
    @Nullable ObjectCannedACL acl) {

  static WriteHeaders of(Table.S3 settings) {
    ObjectCannedACL acl = settings.acl() == null ? null : inSdk(settings.acl());
    if (settings.encryption() instanceof Table.SseKms kms) {
      return new WriteHeaders(ServerSideEncryption.AWS_KMS, kms.key(), acl);
    }
    return new WriteHeaders(
        settings.encryption() == null ? null : ServerSideEncryption.AES256, null, acl);
  }

  private static ObjectCannedACL inSdk(CannedAcl acl) {
    return switch (acl) {
      case PRIVATE -> ObjectCannedACL.PRIVATE;
      case BUCKET_OWNER_READ -> ObjectCannedACL.BUCKET_OWNER_READ;
      case BUCKET_OWNER_FULL_CONTROL -> ObjectCannedACL.BUCKET_OWNER_FULL_CONTROL;
    };
  }

  PutObjectRequest.Builder onPut() {
    return PutObjectRequest.builder().serverSideEncryption(encryption).ssekmsKeyId(kmsKey).acl(acl);
  }

  CreateMultipartUploadRequest.Builder onUpload() {
    return CreateMultipartUploadRequest.builder()
        .serverSideEncryption(encryption)
        .ssekmsKeyId(kmsKey)
        .acl(acl);
  }
}
