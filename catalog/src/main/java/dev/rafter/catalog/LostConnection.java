package dev.rafter.catalog;

import dev.rafter.sdk.RafterException;

/** The catalog did not answer, so it may or may not have done what it was told. */
public final class LostConnection extends RafterException {
  private static final long serialVersionUID = 1;

  LostConnection(RafterException failure) {
    super(String.valueOf(failure.getMessage()), failure.getCause());
  }
}
