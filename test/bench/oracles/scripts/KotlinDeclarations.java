import com.intellij.openapi.util.Disposer;
import com.intellij.psi.util.PsiTreeUtil;
import java.nio.file.*;
import java.util.*;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.psi.*;

/** Prints one JSON line per file: its named types, functions outside interfaces, and top-level properties. */
public class KotlinDeclarations {
  public static void main(String[] paths) throws Exception {
    CompilerConfiguration configuration = new CompilerConfiguration();
    configuration.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    KtPsiFactory parser = new KtPsiFactory(KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES).getProject(), false);
    for (String path : paths) {
      String text = Files.readString(Path.of(path)).replace("\r\n", "\n");
      List<String> found = new ArrayList<>();
      for (KtNamedDeclaration node : PsiTreeUtil.findChildrenOfType(parser.createFile(text), KtNamedDeclaration.class)) {
        String kind = kindOf(node);
        if (kind == null || node.getNameIdentifier() == null) continue;
        found.add(String.format("{\"name\":\"%s\",\"kind\":\"%s\",\"line\":%d,\"to\":%d}", node.getName(), kind,
            lineAt(text, node.getNameIdentifier().getTextOffset()), lineAt(text, node.getTextRange().getEndOffset())));
      }
      System.out.println(found);
    }
    System.exit(0); // The compiler leaves threads running.
  }

  static String kindOf(KtNamedDeclaration node) {
    if (node instanceof KtEnumEntry) return null;
    if (node instanceof KtClassOrObject) return "class";
    if (node instanceof KtTypeAlias) return "type";
    if (node instanceof KtProperty property) return property.isTopLevel() ? "variable" : null;
    boolean inInterface = node.getParent().getParent() instanceof KtClass owner && owner.isInterface();
    return node instanceof KtNamedFunction && !inInterface ? "function" : null;
  }

  static long lineAt(String text, int offset) {
    return 1 + text.chars().limit(offset).filter(character -> character == '\n').count();
  }
}
