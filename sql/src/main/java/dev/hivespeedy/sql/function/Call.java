package dev.hivespeedy.sql.function;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.Evaluator;
import dev.hivespeedy.sql.Row;
import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.sql.function.Parameter.Trait;
import dev.hivespeedy.sql.type.Casts;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.sql.type.Values;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.Primitive;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One call of a built-in function in an expression. It serves one thread. */
public final class Call {
  /** What each character of a {@link Trait#COSTLY} argument counts as, at least. */
  private static final int COSTLY_STEPS = 50;

  /** Even an empty part of a text takes the memory of about so many characters. */
  private static final int STEPS_PER_PART = 16;

  private final String name;
  private final Signature signature;
  private final List<Term> written;
  private final List<Term> arguments = new ArrayList<>();
  private final Casts casts;
  private WorkBudget budget = new WorkBudget();

  Call(String name, Signature signature, List<Term> written, Casts casts) {
    this.name = name;
    this.signature = signature;
    this.written = new ArrayList<>(written);
    this.casts = casts;
    signature.parameters().stream()
        .skip(written.size())
        .map(Parameter::fallback)
        .filter(Objects::nonNull)
        .forEach(this.written::add);
    for (Term argument : this.written) {
      Parameter<?> parameter = signature.parameterAt(arguments.size());
      if (parameter.is(Trait.CONSTANT) && !argument.isConstant()) {
        throw new ArgumentException(
            arguments.size(), "the " + parameter.name() + " of " + name + " must be a constant");
      }
      DataType target = Objects.requireNonNull(parameter.acceptance().targetFor(argument.type()));
      arguments.add(casts.convert(argument, target));
    }
  }

  /** The function's name, as the call has it, in lower case. */
  public String name() {
    return name;
  }

  /**
   * The arguments, converted for their parameters. Those that were left out have their fallback.
   */
  public List<Term> arguments() {
    return arguments;
  }

  public DataType type(int index) {
    return arguments.get(index).type();
  }

  /** Converts an argument once more, for a parameter whose type depends on other arguments. */
  public void convert(int index, DataType to) {
    arguments.set(index, casts.convert(arguments.get(index), to));
  }

  /** The evaluators of all arguments, each converted to this type. */
  Evaluator[] evaluatorsAs(DataType type) {
    return arguments.stream()
        .map(argument -> casts.convert(argument, type).evaluator())
        .toArray(Evaluator[]::new);
  }

  /** An argument as it was before its conversion. */
  public Term written(int index) {
    return written.get(index);
  }

  public Casts casts() {
    return casts;
  }

  public ZoneId zone() {
    return casts.zone();
  }

  /** The budget of the row for which the body runs. */
  public WorkBudget budget() {
    return budget;
  }

  /**
   * The type that holds the values of all these terms.
   *
   * @throws ArgumentException if there is none
   */
  public DataType commonType(List<Term> terms) {
    DataType common = Primitive.VOID;
    for (Term term : terms) {
      DataType wider = Types.common(common, term.type());
      if (wider == null) {
        throw new ArgumentException(
            arguments.indexOf(term),
            name + " cannot mix " + common + " and " + term.type() + "; CAST one of them");
      }
      common = wider;
    }
    return common;
  }

  /** Refuses a text or binary value that would be too long, before it is made. */
  public void checkLength(long length) {
    if (length > WorkBudget.MAX_LENGTH) {
      throw new EvaluationException(name + " gives more than 16 Mi characters or bytes");
    }
  }

  /** Refuses an array or a map that would be too large, before it is made. */
  public void checkItems(long items) {
    if (items > WorkBudget.MAX_ITEMS) {
      throw new EvaluationException(name + " gives more than 1,000,000 items");
    }
  }

  /** Counts the parts into which a text was cut, and refuses too many. */
  List<String> counted(List<String> parts) {
    checkItems(parts.size());
    budget.spend((long) STEPS_PER_PART * parts.size());
    return parts;
  }

  /** A function's body that gets one value for each parameter, in an array that is used again. */
  public interface Body {
    @Nullable Object apply(@Nullable Object[] values);
  }

  /**
   * Makes the term that evaluates the arguments and runs the body, with all that the parameters'
   * traits promise. It counts the size of the arguments, and of a text or binary result, as work.
   */
  public Term computing(DataType result, Body body) {
    List<Parameter<?>> parameters = signature.parameters();
    Evaluator[] sources = new Evaluator[parameters.size()];
    boolean[] nullable = new boolean[sources.length];
    for (int i = 0; i < sources.length; i++) {
      Parameter<?> parameter = parameters.get(i);
      boolean repeated = parameter.is(Trait.REPEATED);
      sources[i] = repeated ? rest(i, parameter.is(Trait.NULLABLE)) : source(i);
      nullable[i] = !repeated && parameter.is(Trait.NULLABLE);
    }
    @Nullable Object[] values = new Object[sources.length];
    return new Term(
        result,
        row -> {
          for (int i = 0; i < sources.length; i++) {
            values[i] = sources[i].evaluate(row);
            if (values[i] == null && !nullable[i]) {
              return null;
            }
          }
          budget = row.budget();
          return checked(body.apply(values));
        });
  }

  private @Nullable Object checked(@Nullable Object result) {
    if (result instanceof String text) {
      checkLength(text.length());
      budget.spend(text.length());
    } else if (result instanceof ByteBuffer bytes) {
      checkLength(bytes.capacity());
      budget.spend(bytes.capacity());
    } else if (result instanceof Integer small) {
      return small.longValue();
    }
    return result;
  }

  private Evaluator rest(int first, boolean nullable) {
    Evaluator[] sources =
        IntStream.range(first, arguments.size()).mapToObj(this::source).toArray(Evaluator[]::new);
    return row -> {
      @Nullable Object[] values = new Object[sources.length];
      for (int i = 0; i < sources.length; i++) {
        values[i] = sources[i].evaluate(row);
        if (values[i] == null && !nullable) {
          return null;
        }
      }
      return Arrays.asList(values);
    };
  }

  private Evaluator source(int index) {
    Parameter<?> parameter = signature.parameterAt(index);
    Term argument = arguments.get(index);
    Function<Object, ?> preparation = parameter.preparation();
    if (preparation != null && argument.isConstant()) {
      try {
        return argument
            .map(argument.type(), (value, unused) -> preparation.apply(value))
            .evaluator();
      } catch (IllegalArgumentException e) {
        throw new ArgumentException(index, invalid(parameter) + ": " + e.getMessage());
      }
    }
    DataType type = argument.type();
    boolean hasSize = Types.isText(type) || Types.isContainer(type) || type == Primitive.BINARY;
    boolean isCostly = parameter.is(Trait.COSTLY);
    Evaluator source = argument.evaluator();
    Evaluator counted =
        !hasSize || parameter.is(Trait.UNREAD)
            ? source
            : row -> {
              Object value = source.evaluate(row);
              long weight = Values.weight(value);
              row.budget().spend(isCostly ? weight * (COSTLY_STEPS + weight / 8) : weight);
              return value;
            };
    String reason = parameter.is(Trait.LENIENT) ? null : invalid(parameter);
    return preparation == null ? counted : new Preparing(counted, preparation, reason);
  }

  private String invalid(Parameter<?> parameter) {
    return "the " + parameter.name() + " of " + name + " is not valid";
  }

  /** Prepares an argument again only if it differs from that of the row before. */
  private static final class Preparing implements Evaluator {
    private final Evaluator source;
    private final Function<Object, ?> preparation;
    private final @Nullable String reason;
    private @Nullable Object last;
    private @Nullable Object prepared;

    /** Without a reason, a value that the preparation refuses counts as NULL. */
    Preparing(Evaluator source, Function<Object, ?> preparation, @Nullable String reason) {
      this.source = source;
      this.preparation = preparation;
      this.reason = reason;
    }

    @Override
    public @Nullable Object evaluate(Row row) {
      Object value = source.evaluate(row);
      if (value == null) {
        return null;
      }
      if (!value.equals(last)) {
        try {
          prepared = preparation.apply(value);
        } catch (IllegalArgumentException e) {
          if (reason != null) {
            throw new EvaluationException(reason);
          }
          prepared = null;
        }
        last = value;
      }
      return prepared;
    }
  }
}
