import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;
import java.util.regex.*;
import javax.tools.*;

/** Prints one JSON line per file: its types, and the methods that are not members of an interface. */
public class Declarations extends TreePathScanner<Void, Void> {
  final List<String> found = new ArrayList<>();
  CompilationUnitTree unit;
  SourcePositions positions;
  String text;

  public static void main(String[] paths) throws Exception {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = compiler.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
    JavacTask task = (JavacTask) compiler.getTask(null, files, null, null, null, files.getJavaFileObjects(paths));
    for (CompilationUnitTree unit : task.parse()) {
      Declarations scanner = new Declarations();
      scanner.unit = unit;
      scanner.positions = Trees.instance(task).getSourcePositions();
      scanner.text = unit.getSourceFile().getCharContent(true).toString();
      scanner.scan(unit, null);
      System.out.println(scanner.found);
    }
  }

  @Override
  public Void visitClass(ClassTree type, Void unused) {
    if (type.getSimpleName().length() > 0) add("class", type.getSimpleName(), type, type.getModifiers());
    return super.visitClass(type, unused);
  }

  @Override
  public Void visitMethod(MethodTree method, Void unused) {
    ClassTree owner = (ClassTree) getCurrentPath().getParentPath().getLeaf();
    boolean constructor = method.getReturnType() == null;
    if (owner.getKind() != Tree.Kind.INTERFACE && owner.getKind() != Tree.Kind.ANNOTATION_TYPE) {
      CharSequence name = constructor ? owner.getSimpleName() : method.getName();
      add("method", name, method, constructor ? method.getModifiers() : method.getReturnType());
    }
    return super.visitMethod(method, unused);
  }

  /** The tree API has no position for a name, so it is looked for after the part that precedes it. */
  void add(String kind, CharSequence name, Tree tree, Tree before) {
    Matcher matcher = Pattern.compile("(?<![\\w$])" + Pattern.quote(name.toString()) + "(?![\\w$])").matcher(text);
    matcher.find((int) Math.max(positions.getStartPosition(unit, tree), positions.getEndPosition(unit, before)));
    LineMap lines = unit.getLineMap();
    found.add(String.format("{\"name\":\"%s\",\"kind\":\"%s\",\"line\":%d,\"to\":%d}", name, kind,
        lines.getLineNumber(matcher.start()), lines.getLineNumber(positions.getEndPosition(unit, tree) - 1)));
  }
}
