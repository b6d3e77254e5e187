use super::*;
use crate::{BrickId, FragmentId, LibraryId};

#[test]
fn reads_and_writes_a_known_grid() {
    let [a, b] = [Cell { block: 1, part: 0 }, Cell { block: 9, part: 2 }];
    let mut cells = Cells::filled(Grid::SIZE, Cell::EMPTY);
    for (y, cell) in [a, a, b, Cell::invisible(Collision::SOLID)].into_iter().enumerate() {
        *cells.get_mut([1, y, 0]).unwrap() = cell;
    }
    let header = GridHeader { library: LibraryId(3), first_fragment: 4, loaded: cells.blocks() };
    let grid = Grid { header, cells };
    let mut bytes = grid.to_bytes().unwrap();
    assert_eq!(bytes[..5], [3, 4, 0x40, 0x40, 0]);
    assert_eq!(bytes[34..40], [0, 0x20, 2, 0x20, 0, 0x20]);
    assert_eq!(bytes[34 + 8192..], [1, 24, 3, 0x81, 1, 0, 0x41, 9, 2, 0, 1, 20]);
    assert_eq!(header.fragment(2), Some(FragmentId(6)));
    assert_eq!((Grid::read(&bytes).as_ref(), Grid::uneven_column(&bytes)), (Ok(&grid), None));

    *bytes.last_mut().unwrap() = 22;
    assert_eq!(Grid::read(&bytes), Ok(grid));
    assert_eq!(Grid::uneven_column(&bytes), Some(([1, 0], 27)));
    assert!(Grid::read(&bytes[..bytes.len() - 1]).is_err());
}

#[test]
fn columns_past_64_kib_are_refused() {
    let mut cells = Cells::filled(Grid::SIZE, Cell::EMPTY);
    for (n, cell) in cells.cells.iter_mut().enumerate() {
        *cell = Cell { block: (n % 251) as u8, part: (n / 251) as u8 };
    }
    let error = Grid { header: GridHeader::default(), cells }.to_bytes().unwrap_err();
    assert!(error.cause().contains("64 KiB"));
}

#[test]
fn a_library_is_read_with_or_without_its_closing_slot() {
    let block = [2, 1, 1, 1, 0x93, 5, 0, 2, 0, 0, 0];
    let closed = [&[8, 0, 0, 0, 19, 0, 0, 0], &block[..]].concat();
    let library = Library::read(&closed).unwrap();
    assert_eq!(Library::read(&[&[4, 0, 0, 0], &block[..]].concat()).as_ref(), Ok(&library));
    assert_eq!(library.to_bytes().unwrap(), closed);
    assert_eq!(Some(library.blocks[0].code()), Code::new(3, Ground::LAVA));
    assert_eq!(library.bricks(BlockSet::from_iter([1, 2])), [BrickId(4)].into());
    assert_eq!(library.collision(Cell { block: 1, part: 1 }), Collision::SLOPE_PLUS_X);
    assert!(Library::read(&closed[..18]).is_err());
}

#[test]
fn a_fragment_runs_up_then_along_x() {
    let bytes = [2, 2, 1, 1, 0, 2, 0, 3, 0, 4, 7];
    let fragment = Fragment::read(&bytes).unwrap();
    assert_eq!(fragment.0.get([1, 0, 0]), Some(Cell { block: 3, part: 0 }));
    assert_eq!(fragment.to_bytes(), bytes);
}

#[test]
fn a_short_room_list_is_filled_up() {
    let list = RoomList::read(&[1, 7]);
    assert_eq!(list.0[0], SceneRoom { kind: 1, room: RoomId(7) });
    assert_eq!(list.to_bytes(), [&[1, 7][..], &[0; 510]].concat());
}
