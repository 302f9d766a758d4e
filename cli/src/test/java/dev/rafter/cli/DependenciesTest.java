package dev.rafter.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import dev.rafter.planner.compile.ExpressionCompiler;
import dev.rafter.planner.plan.Expressions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Test;

/** The direction of dependencies, as docs/architecture.md gives it. */
public class DependenciesTest {
  private static final JavaClasses CLASSES = read();

  private static final Map<String, Set<String>> MAY_USE =
      Map.of(
          "sdk", Set.of(),
          "runners", Set.of(),
          "transforms", Set.of("sdk"),
          "catalog", Set.of("sdk"),
          "kafka", Set.of("sdk", "transforms"),
          "planner", Set.of("sdk", "transforms", "catalog"),
          "pig", Set.of("sdk", "transforms", "catalog", "planner"),
          "hive", Set.of("sdk", "transforms", "catalog", "planner"),
          "bridge", Set.of("sdk", "transforms", "planner", "hive"),
          "server", Set.of("sdk", "transforms", "catalog", "planner", "hive"));

  private static JavaClasses read() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    return new ClassFileImporter()
        .withImportOption(new ImportOption.DoNotIncludeTests())
        .importPackages("dev.rafter");
  }

  @Test
  public void aModuleUsesOnlyThoseBelowIt() {
    MAY_USE.forEach(
        (module, allowed) ->
            noClasses()
                .that()
                .resideInAPackage(packagesOf(module))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                    Stream.concat(MAY_USE.keySet().stream(), Stream.of("cli"))
                        .filter(other -> !other.equals(module) && !allowed.contains(other))
                        .map(DependenciesTest::packagesOf)
                        .toArray(String[]::new))
                .check(CLASSES));
  }

  @Test
  public void librariesStayInTheirModules() {
    Map.of(
            "org.apache.pig..", List.of("pig"),
            "org.apache.calcite..", List.of("planner", "pig", "hive", "bridge", "server"),
            "org.apache.kafka..", List.of("kafka"),
            "org.apache.parquet..", List.of("transforms"),
            "org.apache.beam.runners..", List.of("runners"))
        .forEach(
            (library, modules) ->
                noClasses()
                    .that()
                    .resideOutsideOfPackages(
                        modules.stream().map(DependenciesTest::packagesOf).toArray(String[]::new))
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(library)
                    .check(CLASSES));
  }

  /** Constants are folded as an expression is built, by compiling them. */
  @Test
  public void packagesFormNoCycle() {
    slices()
        .assignedFrom(new ByPackage())
        .should()
        .beFreeOfCycles()
        .ignoreDependency(Expressions.class, ExpressionCompiler.class)
        .check(CLASSES);
  }

  private static String packagesOf(String module) {
    return "dev.rafter." + module + "..";
  }

  /** Each file format is a part of the package that chooses among them. */
  private static final class ByPackage implements SliceAssignment {
    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
      String name = type.getPackageName();
      return name.startsWith("dev.rafter.")
          ? SliceIdentifier.of(name.replaceFirst("(?<=\\.format)\\..*", ""))
          : SliceIdentifier.ignore();
    }

    @Override
    public String getDescription() {
      return "packages";
    }
  }
}
