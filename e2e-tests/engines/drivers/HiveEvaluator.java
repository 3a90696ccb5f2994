import java.util.ArrayList;
import java.util.List;
import org.antlr.runtime.tree.Tree;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.type.ExprNodeTypeCheck;
import org.apache.hadoop.hive.ql.parse.type.TypeCheckCtx;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Hive's parser, type checker and evaluator, without a metastore or a job. The request "column"
 * adds a column by its name, its type and an expression for each row. The request "evaluate" gives
 * for each expression its type and its value in each row. A failure comes as an Exception.
 */
public final class HiveEvaluator {
  private final RowResolver resolver = new RowResolver();
  private final List<String> names = new ArrayList<>();
  private final List<ObjectInspector> types = new ArrayList<>();
  private final List<List<Object>> rows = new ArrayList<>();

  public static void main(String[] arguments) throws Exception {
    Conversation.hold(
        () -> {
          // The type checker needs a session, but not one that has started.
          SessionState.setCurrentSessionState(new SessionState(Settings.addTo(new HiveConf())));
          return new HiveEvaluator()::answer;
        });
  }

  private List<List<Object>> answer(List<String> request) throws Exception {
    if (request.get(0).equals("column")) {
      addColumn(request.get(1), request.get(2), request.subList(3, request.size()));
      return List.of();
    }
    return request.stream().skip(1).map(this::evaluate).toList();
  }

  private void addColumn(String name, String typeName, List<String> cells) throws Exception {
    TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString(typeName);
    ObjectInspector stored = TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
    for (int i = 0; i < cells.size(); i++) {
      if (i == rows.size()) {
        rows.add(new ArrayList<>());
      }
      ExprNodeEvaluator<?> cell = ExprNodeEvaluatorFactory.get(check(cells.get(i)));
      ObjectInspector given = cell.initialize(rowType());
      Object value =
          ObjectInspectorConverters.getConverter(given, stored).convert(cell.evaluate(null));
      rows.get(i).add(value);
    }
    resolver.put("t", name, new ColumnInfo(name, type, "t", false));
    names.add(name);
    types.add(stored);
  }

  private List<Object> evaluate(String sql) {
    List<Object> answer = new ArrayList<>();
    try {
      ExprNodeDesc checked = check(sql);
      answer.add(checked.getTypeString());
      for (List<Object> row : rows) {
        answer.add(valueOf(checked, row));
      }
    } catch (Exception | AssertionError refusal) {
      answer.add(failure(refusal));
    }
    return answer;
  }

  /** Some functions change their argument or keep a row's state, so each row starts afresh. */
  private Object valueOf(ExprNodeDesc expression, List<Object> row) {
    try {
      ObjectInspector rowType = rowType();
      ExprNodeEvaluator<?> evaluator = ExprNodeEvaluatorFactory.get(expression);
      ObjectInspector type = evaluator.initialize(rowType);
      return HiveRows.plain(
          evaluator.evaluate(ObjectInspectorUtils.copyToStandardObject(row, rowType)), type);
    } catch (Exception | AssertionError | VirtualMachineError e) {
      return failure(e);
    }
  }

  private ObjectInspector rowType() {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        List.copyOf(names), List.copyOf(types));
  }

  /** Parses a whole query, since parseExpression passes over what follows an expression. */
  private ExprNodeDesc check(String sql) throws Exception {
    Tree parsed = new ParseDriver().parse("SELECT 1 FROM t WHERE " + sql).getTree();
    Tree query = parsed.isNil() ? parsed.getChild(0) : parsed;
    var tree = (ASTNode) query.getChild(1).getChild(2).getChild(0);
    var context = new TypeCheckCtx(resolver);
    ExprNodeDesc checked = ExprNodeTypeCheck.genExprNode(tree, context).get(tree);
    if (checked == null) {
      throw new IllegalArgumentException(context.getError());
    }
    return checked;
  }

  private static Exception failure(Throwable thrown) {
    var failure = new Exception(ExceptionUtils.getRootCauseMessage(thrown));
    failure.setStackTrace(new StackTraceElement[0]);
    return failure;
  }
}
