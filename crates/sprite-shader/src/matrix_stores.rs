//! naga's HLSL loses a store to a two-row matrix in a struct, unless it names one column by a constant. So that a shader
//! means the same on DirectX 12, each such statement is made to change a copy, which goes back column by column.

use std::fmt::Write;

use naga::{
    Block, Expression, Function, Handle, Module, Span, Statement, TypeInner, VectorSize,
    valid::{FunctionInfo, ModuleInfo},
};

use crate::tokens::tokens;

pub(crate) const CANNOT_REWRITE: &str =
    "DirectX 12 would lose this store: assign to the struct's matrix by name, in a statement of its own";

/// Returns `text` with its stores rewritten, or where one is that cannot be. `module` was parsed from it and what follows.
pub(crate) fn rewrite(text: &str, module: &Module, info: &ModuleInfo) -> Result<String, usize> {
    let mut stores = Vec::new();
    for (handle, function) in module.functions.iter() {
        Search { module, function, info: &info[handle] }.block(&function.body, &mut stores);
    }
    let tokens = tokens(text)?;
    let (mut rewritten, mut copied) = (String::new(), 0);
    for (index, token) in tokens.iter().enumerate().skip(1) {
        let Some(&Store { matrix, columns, .. }) = stores.iter().find(|store| store.start == token.offset) else {
            continue;
        };
        let (start, matrix) = (token.offset, matrix.to_range().unwrap_or_default());
        // A `for` has no room for a block in its header, and a pointer hides the matrix's name.
        let end = tokens[index..].iter().find(|token| matches!(token.text, ";" | "{")).filter(|end| end.text == ";");
        let end = end.filter(|_| tokens[index - 1].text != "(" && matrix.start >= start).ok_or(start)?.offset + 1;

        // No name of the shader's own can be a prefix and a digit.
        for part in [
            &text[copied..start],
            "{let user_0=&(",
            &text[matrix.clone()],
            ");var user_1=*user_0;",
            &text[start..matrix.start],
            "user_1",
            &text[matrix.end..end],
        ] {
            rewritten.push_str(part);
        }
        for column in 0..columns as usize {
            let _ = write!(rewritten, "(*user_0)[{column}]=user_1[{column}];");
        }
        rewritten.push('}');
        copied = end;
    }
    Ok(rewritten + &text[copied..])
}

struct Store {
    start: usize,
    matrix: Span,
    columns: VectorSize,
}

struct Search<'a> {
    module: &'a Module,
    function: &'a Function,
    info: &'a FunctionInfo,
}

impl Search<'_> {
    fn block(&self, block: &Block, stores: &mut Vec<Store>) {
        for (statement, span) in block.span_iter() {
            match statement {
                Statement::Block(inner) => self.block(inner, stores),
                Statement::If { accept: first, reject: second, .. }
                | Statement::Loop { body: first, continuing: second, .. } => {
                    self.block(first, stores);
                    self.block(second, stores);
                }
                Statement::Switch { cases, .. } => cases.iter().for_each(|case| self.block(&case.body, stores)),
                Statement::Store { pointer, .. } => {
                    if let Some((matrix, columns)) = self.lost_matrix(*pointer) {
                        stores.push(Store { start: span.to_range().unwrap_or_default().start, matrix, columns });
                    }
                }
                _ => {}
            }
        }
    }

    /// Follows a pointer out to its variable, and returns the matrix on the way if a store through it would be lost.
    fn lost_matrix(&self, mut pointer: Handle<Expression>) -> Option<(Span, VectorSize)> {
        let (mut matrix, mut by_constant) = (None, false);
        loop {
            if let TypeInner::Pointer { base, .. } = *self.info[pointer].ty.inner_with(&self.module.types) {
                match self.module.types[base].inner {
                    TypeInner::Matrix { rows: VectorSize::Bi, columns, .. } if !by_constant => {
                        matrix = Some((self.function.expressions.get_span(pointer), columns));
                    }
                    TypeInner::Struct { .. } => return matrix,
                    _ => {}
                }
            }
            (pointer, by_constant) = match self.function.expressions[pointer] {
                Expression::Access { base, .. } => (base, false),
                Expression::AccessIndex { base, .. } => (base, true),
                _ => return None,
            };
        }
    }
}
