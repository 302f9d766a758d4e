package dev.rafter.pig.user;

import dev.rafter.pig.script.Command;
import java.io.Serializable;
import org.apache.pig.FuncSpec;
import org.apache.pig.LoadFunc;

/** How to make the loader of one LOAD, which is not serializable. */
public record LoaderSpec(UserCode code, FuncSpec constructor, String signature)
    implements Serializable {
  public static LoaderSpec of(UserCode code, Command load) {
    return new LoaderSpec(code, load.constructor(), "load_" + load.start());
  }

  public String subject() {
    return "the loader " + constructor.getClassName();
  }

  public LoadFunc instantiate(Scope scope) {
    LoadFunc loader = scope.instantiate(constructor, LoadFunc.class);
    scope.run(() -> loader.setUDFContextSignature(signature));
    return loader;
  }
}
