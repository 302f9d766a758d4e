package dev.rafter.sdk;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystemException;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.Test;

public class RafterExceptionTest {
  /** Stands for an exception of a script's jar. */
  public static final class UsersException extends Exception {
    private static final long serialVersionUID = 1;
  }

  @Test
  public void aCauseFromAnotherClassLoaderTravelsAsText() throws Exception {
    URL classes = getClass().getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader jar = new URLClassLoader(new URL[] {classes}, null)) {
      Throwable foreign =
          jar.loadClass(UsersException.class.getName())
              .asSubclass(Throwable.class)
              .getConstructor()
              .newInstance();
      RafterException sent =
          SerializableUtils.clone(new RafterException("f failed", new IOException(foreign)));
      assertEquals("f failed", sent.getMessage());
      Throwable root = Throwables.getRootCause(sent);
      assertEquals(Throwable.class, root.getClass());
      assertTrue(root.getMessage(), root.getMessage().contains("UsersException"));
    }
  }

  @Test
  public void aFileIsNamedOnceAndItsCauseTravelsWhole() {
    RafterException sent =
        SerializableUtils.clone(
            RafterException.cannot("lock /a", new FileSystemException("/a", null, "Read-only")));
    assertEquals("cannot lock /a: Read-only", sent.getMessage());
    assertEquals(FileSystemException.class, sent.getCause().getClass());
  }
}
