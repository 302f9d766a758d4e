package dev.rafter.hive.query;

import com.google.common.primitives.Ints;
import dev.rafter.hive.bridge.Role;
import dev.rafter.hive.grammar.HiveQlParser.CallContext;
import dev.rafter.hive.grammar.HiveQlParser.ExpressionContext;
import dev.rafter.hive.grammar.HiveQlParser.MemberContext;
import dev.rafter.hive.grammar.HiveQlParser.OrderingContext;
import dev.rafter.hive.grammar.HiveQlParser.ReferenceContext;
import dev.rafter.hive.grammar.HiveQlParser.RelationsContext;
import dev.rafter.hive.grammar.HiveQlParser.SelectContext;
import dev.rafter.hive.grammar.HiveQlParser.SelectItemContext;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Plans;
import dev.rafter.sdk.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Resolves the names and types of one SELECT, clause by clause. */
final class SelectTranslator {
  private final Environment environment;
  private final SelectContext select;
  private final FromClause fromClause;
  private final Relation from;
  private final Scope source;
  private final Deferred deferred;
  private final List<Select.Item> items = new ArrayList<>();

  /** {@code shared} is a FROM clause that stands before the SELECT. */
  SelectTranslator(
      Environment environment,
      SelectContext select,
      @Nullable RelationsContext shared,
      @Nullable Scope outer) {
    this.environment = environment;
    this.select = select;
    this.fromClause = new FromClause(environment, select, outer);
    this.from =
        fromClause.translate(
            select.relations() != null ? select.relations() : shared, select.lateralView());
    this.source = Scope.of(from, outer);
    this.deferred = new Deferred(source, select.namedWindow());
  }

  Select translate(@Nullable OrderingContext ordering) {
    Optional<CallContext> generator = tableFunction();
    if (generator.isEmpty() && select.script() == null) {
      return clauses(ordering, this::selectItems);
    }
    // The selected values feed a function or a script, and ORDER BY sees only what comes out.
    Relation fed =
        SelectPlan.of(
            environment,
            clauses(
                null,
                () -> {
                  if (generator.isPresent()) {
                    translator(source)
                        .visitAll(generator.get().expressions())
                        .forEach(value -> add(value, "_c" + items.size(), generator.get()));
                  } else {
                    selectItems();
                  }
                }));
    Relation produced =
        generator.isPresent()
            ? generate(fed, generator.get())
            : Syntax.place(select.script())
                .within(() -> new ScriptClause(environment, select.script()).apply(fed));
    return Select.of(
        ordering == null ? produced : OrderClause.apply(environment, produced, ordering),
        Syntax.place(select));
  }

  private Optional<CallContext> tableFunction() {
    ExpressionContext first = select.selectItem(0).expression();
    return select.selectItem().size() == 1
            && first != null
            && Parentheses.unwrap(first) instanceof CallContext call
            && environment.functions().is(Role.TABLE, FunctionNames.of(call))
        ? Optional.of(call)
        : Optional.empty();
  }

  private Relation generate(Relation arguments, CallContext call) {
    SelectItemContext item = select.selectItem(0);
    List<String> given =
        item.names() != null ? Syntax.names(item.names().name()) : alias(item).stream().toList();
    Relation all =
        Syntax.place(call)
            .within(
                () ->
                    new LateralViews(environment)
                        .generate(
                            arguments,
                            FunctionNames.of(call),
                            Expressions.columns(arguments.node()),
                            false,
                            "",
                            given));
    return new Relation(
        Plans.project(
            all.node(), Expressions.columns(all.node()).subList(arguments.width(), all.width())),
        all.names().subList(arguments.width(), all.width()));
  }

  private Select clauses(@Nullable OrderingContext ordering, Runnable selectItems) {
    List<RexNode> terms = new ArrayList<>(fromClause.correlation());
    terms.add(deferred.conditionOverRow(environment, select.where, "WHERE"));
    List<Set<Integer>> sets = Grouping.translateKeys(deferred, select.groupBy(), this::groupKey);
    selectItems.run();
    List<RexNode> values = items.stream().map(Select.Item::value).toList();
    Scope aliases =
        new Scope(
            items.stream().map(item -> new Relation.Name("", item.name(), false)).toList(),
            values,
            null);
    ExpressionTranslator later = translator(source.before(aliases));
    RexNode having = select.having == null ? Expressions.TRUE : later.condition(select.having);
    RexNode qualify = select.qualify == null ? Expressions.TRUE : later.condition(select.qualify);
    OrderClause order =
        ordering == null
            ? OrderClause.NONE
            : OrderClause.of(
                environment, ordering, values, translator(aliases.before(source))::visit);
    Select result =
        new Select(
            Syntax.place(select),
            from,
            Expressions.and(terms),
            select.groupBy() != null || !deferred.measures().isEmpty(),
            sets,
            deferred,
            having,
            qualify,
            items,
            select.distinct != null,
            order);
    if (Placeholder.WINDOW.occursIn(deferred.windowInputs())
        || Placeholder.WINDOW.occursIn(List.of(having))) {
      throw result
          .place()
          .error("a window function cannot be in HAVING or in another window function");
    }
    if (select.groupBy() == null && Placeholder.GROUPING_ID.occursIn(result.afterWhere())) {
      throw result.place().error("grouping__id needs GROUP BY");
    }
    return result;
  }

  private ExpressionTranslator translator(Scope scope) {
    return new ExpressionTranslator(environment, scope, deferred);
  }

  private RexNode groupKey(ExpressionContext key) {
    Settings settings = environment.session().settings();
    Integer position =
        settings.flag("hive.groupby.position.alias", false)
                || settings.flag("hive.groupby.orderby.position.alias", false)
            ? Ints.tryParse(key.getText())
            : null;
    if (position != null
        && (position < 1
            || position > select.selectItem().size()
            || select.selectItem(position - 1).star != null)) {
      throw Syntax.place(key).error("there is no expression at position " + position);
    }
    return deferred.overRow(
        environment,
        position == null ? key : select.selectItem(position - 1).expression(),
        "GROUP BY");
  }

  private void selectItems() {
    for (SelectItemContext item : select.selectItem()) {
      if (item.names() != null) {
        throw Syntax.place(item.names())
            .error("a list of names can follow only a table function that is selected alone");
      }
      if (item.star != null) {
        addColumns(item, item.qualifier, column -> true);
      } else if (!addMatchingColumns(item)) {
        add(translator(source).visit(item.expression()), nameOf(item), item);
      }
    }
  }

  /** With quoted identifiers off, back quotes hold a regular expression for names of columns. */
  private boolean addMatchingColumns(SelectItemContext item) {
    ParserRuleContext value = Parentheses.unwrap(item.expression());
    if (!environment
            .session()
            .settings()
            .text("hive.support.quoted.identifiers", "column")
            .equalsIgnoreCase("none")
        || !value.getText().endsWith("`")
        || alias(item).isPresent()) {
      return false;
    }
    ParserRuleContext table =
        value instanceof MemberContext member && member.value() instanceof ReferenceContext
            ? member.value()
            : null;
    if (table == null && !(value instanceof ReferenceContext)) {
      return false;
    }
    String quoted = value.getStop().getText();
    try {
      addColumns(
          item,
          table,
          Pattern.compile(quoted.substring(1, quoted.length() - 1), Pattern.CASE_INSENSITIVE)
              .asMatchPredicate());
    } catch (PatternSyntaxException e) {
      throw Syntax.place(item)
          .error(quoted + " is not a regular expression: " + e.getDescription());
    }
    return true;
  }

  private void addColumns(
      SelectItemContext item, @Nullable ParserRuleContext qualifier, Predicate<String> wanted) {
    String table = qualifier == null ? "" : Syntax.name(qualifier);
    int before = items.size();
    for (int i = 0; i < from.width(); i++) {
      Relation.Name name = from.names().get(i);
      if ((table.isEmpty() ? !name.qualifiedOnly() : name.table().equals(table))
          && !fromClause.isVirtual(name)
          && wanted.test(name.column())) {
        add(source.values().get(i), name.column(), item);
      }
    }
    if (items.size() == before) {
      throw Syntax.place(item)
          .error(
              item.star == null
                  ? "no column matches " + item.getText()
                  : table.isEmpty()
                      ? "* needs a FROM clause"
                      : "there is no table '" + table + "' in FROM");
    }
  }

  private void add(RexNode value, String name, ParserRuleContext syntax) {
    items.add(new Select.Item(value, name, Syntax.place(syntax)));
  }

  private static Optional<String> alias(SelectItemContext item) {
    return Optional.ofNullable(item.alias != null ? item.alias : item.bare).map(Syntax::name);
  }

  private String nameOf(SelectItemContext item) {
    ParserRuleContext value = Parentheses.unwrap(item.expression());
    return alias(item)
        .orElse(
            value instanceof ReferenceContext reference
                ? Syntax.name(reference.name())
                : value instanceof MemberContext member
                    ? Syntax.name(member.name())
                    : "_c" + items.size());
  }
}
