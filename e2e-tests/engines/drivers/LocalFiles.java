import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Local files without permissions or checksums, as S3 has none. Lacking its native library, Hadoop
 * would start a process to read or set the permissions of each file.
 */
public final class LocalFiles extends LocalFileSystem {
  public LocalFiles() {
    super(new Raw());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      FileStatus real = super.getFileStatus(path);
      String user = System.getProperty("user.name");
      return new FileStatus(
          real.getLen(),
          real.isDirectory(),
          real.getReplication(),
          real.getBlockSize(),
          real.getModificationTime(),
          real.getAccessTime(),
          FsPermission.getDirDefault(),
          user,
          user,
          real.getPath());
    }
  }
}
