//! Encodings and hashes.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use encoding_rs::Encoding;
use md5::Md5;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};
use uuid::Uuid;

use super::Parameter::{Nullable, Text};
use super::Reach::Traced;
use super::{Call, Function, function, json, yaml_decode, yaml_encode};
use crate::fault::{MAX_VALUE_BYTES, Result, check_size, invalid, unsupported};
use crate::value::{Entry, Shape, Value};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));
const QUERY: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub(super) const FUNCTIONS: &[Function] = &[
    function("base64decode", &[Text], |call| utf8(from_base64(&call[0])?)),
    function("base64encode", &[Text], |call| Ok(base64(call.text(0)))),
    function("base64gunzip", &[Text], gunzip),
    function("base64gzip", &[Text], |call| gzip(call.text(0)).map(base64).map_err(|error| invalid(error.to_string()))),
    function("csvdecode", &[Text], |call| decode_csv(call.text(0))),
    function("jsondecode", &[Text], |call| json::decode(&call[0])),
    function("jsonencode", &[Nullable], |call| json::encode(&call[0])).reach(Traced),
    function("textdecodebase64", &[Text, Text], decode_text),
    function("textencodebase64", &[Text, Text], encode_text),
    function("urldecode", &[Text], decode_url),
    function("urlencode", &[Text], |call| {
        Ok(utf8_percent_encode(call.text(0), QUERY).to_string().replace("%20", "+").into())
    }),
    function("yamldecode", &[Text], |call| yaml_decode::decode(&call[0])),
    function("yamlencode", &[Nullable], |call| yaml_encode::encode(&call[0])).reach(Traced),
    function("base64sha256", &[Text], |call| Ok(base64(Sha256::digest(call.text(0))))),
    function("base64sha512", &[Text], |call| Ok(base64(Sha512::digest(call.text(0))))),
    function("md5", &[Text], |call| Ok(hex(&Md5::digest(call.text(0))))),
    function("sha1", &[Text], |call| Ok(hex(&Sha1::digest(call.text(0))))),
    function("sha256", &[Text], |call| Ok(hex(&Sha256::digest(call.text(0))))),
    function("sha512", &[Text], |call| Ok(hex(&Sha512::digest(call.text(0))))),
    function("filebase64", &[Text], |call| Ok(base64(file(call)?))),
    function("filebase64sha256", &[Text], |call| Ok(base64(Sha256::digest(file(call)?)))),
    function("filebase64sha512", &[Text], |call| Ok(base64(Sha512::digest(file(call)?)))),
    function("filemd5", &[Text], |call| Ok(hex(&Md5::digest(file(call)?)))),
    function("filesha1", &[Text], |call| Ok(hex(&Sha1::digest(file(call)?)))),
    function("filesha256", &[Text], |call| Ok(hex(&Sha256::digest(file(call)?)))),
    function("filesha512", &[Text], |call| Ok(hex(&Sha512::digest(file(call)?)))),
    function("uuidv5", &[Text, Text], named_uuid),
    // These differ at each run, so they are unknown, as in a plan.
    function("bcrypt", &[Text], |_| Ok(Value::unknown("bcrypt()"))).rest(Nullable),
    function("uuid", &[], |_| Ok(Value::unknown("uuid()"))),
    function("rsadecrypt", &[Text, Text], |_| {
        Err(unsupported("skeg has no `rsadecrypt`").help("decrypt it beforehand, and pass it in a sensitive variable"))
    }),
];

fn file(call: &Call<'_>) -> Result<Vec<u8>> {
    call.host.read_bytes(&call[0])
}

fn hex(bytes: &[u8]) -> Value {
    data_encoding::HEXLOWER.encode(bytes).into()
}

fn base64(bytes: impl AsRef<[u8]>) -> Value {
    BASE64.encode(bytes).into()
}

fn from_base64(text: &Value) -> Result<Vec<u8>> {
    BASE64.decode(text.text().replace(['\r', '\n'], "")).map_err(|_| invalid("this is not base64").at(text.span))
}

fn utf8(bytes: Vec<u8>) -> Result<Value> {
    String::from_utf8(bytes).map(Value::from).map_err(|_| invalid("the decoded bytes are not UTF-8 text"))
}

/// Framed as Terraform frames it: a flush, then an empty last block.
fn gzip(text: &str) -> std::io::Result<Vec<u8>> {
    let header = vec![0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
    let mut encoder = flate2::write::DeflateEncoder::new(header, flate2::Compression::default());
    encoder.write_all(text.as_bytes())?;
    let mut bytes = encoder.flush_finish()?;
    let mut checksum = flate2::Crc::new();
    checksum.update(text.as_bytes());
    bytes.extend([1, 0, 0, 0xff, 0xff]);
    bytes.extend([checksum.sum(), checksum.amount()].map(u32::to_le_bytes).as_flattened());
    Ok(bytes)
}

fn gunzip(call: &Call<'_>) -> Result<Value> {
    let (packed, mut bytes) = (from_base64(&call[0])?, Vec::new());
    let mut decoder = flate2::read::MultiGzDecoder::new(packed.as_slice()).take(MAX_VALUE_BYTES as u64 + 1);
    check_size(decoder.read_to_end(&mut bytes).map_err(|_| invalid("this is not gzip").at(call[0].span))?)?;
    utf8(bytes)
}

fn decode_url(call: &Call<'_>) -> Result<Value> {
    let is_escape = |after: &str| after.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    if !call.text(0).split('%').skip(1).all(is_escape) {
        return Err(invalid("each `%` must be followed by two hexadecimal digits").at(call[0].span));
    }
    utf8(percent_decode_str(&call.text(0).replace('+', " ")).collect())
}

fn decode_csv(text: &str) -> Result<Value> {
    let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).into_records();
    let malformed = |error: csv::Error| invalid(error.to_string());
    let header = rows.next().ok_or_else(|| invalid("this CSV has no header line"))?.map_err(malformed)?;
    let object =
        |row: &csv::StringRecord| Value::object(header.iter().zip(row).map(|(name, cell)| Entry::new(name, cell)));
    let sample = object(&header);
    if sample.entries().len() < header.len() {
        return Err(invalid("two columns of this CSV have one name"));
    }
    let objects = rows.map(|row| Ok(object(&row.map_err(malformed)?))).collect::<Result<Vec<_>>>()?;
    Ok(Value::sequence(Shape::List(sample.ty()), objects))
}

/// The web's labels take Latin-1 and ASCII for Windows-1252, and UTF-16 for little-endian. Terraform's do not.
enum Charset {
    /// One byte for each character up to this one.
    UpTo(char),
    Utf16 {
        big_endian: bool,
        marked: bool,
    },
    Other(&'static Encoding),
}

fn charset(name: &Value) -> Result<Charset> {
    let label = name.text().to_ascii_lowercase();
    Ok(match label.as_str() {
        "us-ascii" => Charset::UpTo('\x7f'),
        "iso-8859-1" | "iso_8859-1" | "latin1" => Charset::UpTo('ÿ'),
        "utf-16" | "utf-16be" | "utf-16le" => {
            Charset::Utf16 { big_endian: label != "utf-16le", marked: label == "utf-16" }
        }
        _ => Charset::Other(
            Encoding::for_label_no_replacement(label.as_bytes())
                .ok_or_else(|| name.is_not("the name of an encoding"))?,
        ),
    })
}

fn encode_text(call: &Call<'_>) -> Result<Value> {
    let text = call.text(0);
    let bytes: Option<Vec<u8>> = match charset(&call[1])? {
        Charset::UpTo(last) => text.chars().map(|c| u8::try_from(c).ok().filter(|_| c <= last)).collect(),
        Charset::Utf16 { big_endian, marked } => {
            let units = marked.then_some(0xfeff).into_iter().chain(text.encode_utf16());
            Some(units.flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes }).collect())
        }
        Charset::Other(encoding) => {
            Some(encoding.encode(text)).filter(|(.., lossy)| !lossy).map(|(bytes, ..)| bytes.into())
        }
    };
    bytes.map(base64).ok_or_else(|| invalid("the text has characters that this encoding lacks"))
}

fn decode_text(call: &Call<'_>) -> Result<Value> {
    let bytes = from_base64(&call[0])?;
    let strictly = |encoding: &'static Encoding, bytes| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
    };
    let text = match charset(&call[1])? {
        Charset::UpTo(last) => bytes.iter().map(|&byte| Some(char::from(byte)).filter(|c| *c <= last)).collect(),
        Charset::Utf16 { big_endian, marked } => {
            let unmarked = if big_endian { encoding_rs::UTF_16BE } else { encoding_rs::UTF_16LE };
            let (encoding, skipped) = Encoding::for_bom(&bytes).filter(|_| marked).unwrap_or((unmarked, 0));
            strictly(encoding, &bytes[skipped..])
        }
        Charset::Other(encoding) => strictly(encoding, &bytes),
    };
    text.map(Value::from).ok_or_else(|| invalid("the bytes are not text in this encoding"))
}

fn named_uuid(call: &Call<'_>) -> Result<Value> {
    let namespace = match call.text(0) {
        "dns" => Uuid::NAMESPACE_DNS,
        "url" => Uuid::NAMESPACE_URL,
        "oid" => Uuid::NAMESPACE_OID,
        "x500" => Uuid::NAMESPACE_X500,
        other => Uuid::parse_str(other).map_err(|_| call[0].is_not("`dns`, `url`, `oid`, `x500` or a UUID"))?,
    };
    let digest = Sha1::new().chain_update(namespace).chain_update(call.text(1)).finalize();
    Ok(uuid::Builder::from_sha1_bytes(std::array::from_fn(|at| digest[at])).into_uuid().to_string().into())
}
