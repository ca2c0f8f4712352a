//! Python's objects for the library's short cut, which reads the usual boards and leaves all else.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};
use tilewise::api::Numbers;

pub fn from_object(source: &Bound<'_, PyAny>) -> Option<Numbers> {
    if let Ok(text) = source.cast_exact::<PyString>() {
        return Numbers::from_text(text.to_str().ok()?.as_bytes());
    }
    let (mut numbers, mut is_flat, mut rows) = (Numbers::default(), false, 0);
    each_item(source, |item| {
        if item.is_exact_instance_of::<PyInt>() {
            is_flat = true;
            return push(&mut numbers, item);
        }
        rows += 1;
        each_item(item, |cell| push(&mut numbers, cell))?;
        numbers.end_row()
    })?;
    // A single list inside a list is a line, not a flat square.
    (if is_flat { rows == 0 } else { rows > 1 }).then_some(numbers)
}

pub fn from_cells(mut cells: impl Iterator<Item = i32>) -> Option<Numbers> {
    let mut numbers = Numbers::default();
    cells.try_for_each(|cell| numbers.push(cell.try_into().ok()?))?;
    Some(numbers)
}

fn push(numbers: &mut Numbers, cell: &Bound<'_, PyAny>) -> Option<()> {
    numbers.push(cell.cast_exact::<PyInt>().ok()?.extract().ok()?)
}

fn each_item(items: &Bound<'_, PyAny>, mut visit: impl FnMut(&Bound<'_, PyAny>) -> Option<()>) -> Option<()> {
    match items.cast_exact::<PyList>() {
        Ok(list) => list.iter().try_for_each(|item| visit(&item)),
        Err(_) => items.cast_exact::<PyTuple>().ok()?.iter_borrowed().try_for_each(|item| visit(&item)),
    }
}
